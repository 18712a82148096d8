; Reads a line of BASIC. CH_ADD points at the character being looked at.

; Moves to the next character that matters. This is RST_NEXT.
; Out: A = the character, HL = its address. Spoils: F.
next_char:
        ld hl,(CH_ADD)
; The same, from the address in HL.
char_after:
        inc hl
; The same, but the character at HL itself may be the one.
char_at:
        ld (CH_ADD),hl
        ld a,(hl)
        cp CH_SPACE+1
        ret nc
        cp CH_SPACE
        jr z,char_after
        IF TS2068
        cp CH_INK
        ret c
        cp CH_TAB+1
        ret nc
        inc hl                          ; a control code has one operand,
        cp CH_AT
        jr c,char_after
        inc hl                          ; or two
        jr char_after
        ENDIF

; Reads the current character. This is RST_CHAR.
; Out: A = the character, HL = its address. Spoils: F.
current_char:
        ld hl,(CH_ADD)
        jr char_at

; The work of the EXPECT macro.
expect:
        rst RST_CHAR
        pop hl
        cp (hl)
        inc hl
        push hl
        jr z,next_char
nonsense:
        FAIL R_NONSENSE

; In: A = a character. Out: carry set if it is a letter or a digit.
is_name_char:
        call is_letter
        ret c
; In: A = a character. Out: carry set if it is a digit.
is_digit:
        cp CH_0
        ccf
        ret nc
        cp CH_0+10
        ret

; In: A = a character. Out: carry set if it is a letter.
is_letter:
        cp CH_A
        ccf
        ret nc
        cp CH_A+26
        IF TS2068
        ret c
        cp 'a'
        ccf
        ret nc
        cp 'z'+1
        ENDIF
        ret

; Out: A = the current character, Z set if it ends the statement. Spoils: HL.
at_end:
        rst RST_CHAR
        IF TS2068
        cp CH_COLON
        ret z
        ENDIF
        cp CH_NEWLINE
        ret

; Returns only if the line is being run. If it is being checked, the caller's
; work is done, and this returns for it.
; Spoils: F.
when_running:
        bit RUNNING,(iy+FLAGS-BASE)
        ret nz
        inc sp
        inc sp
        ret

; Looks for a character in a table of CASE rows.
; In: A = the character, HL = the table.
; Out: if it is there, carry set and HL = its routine. Spoils: HL.
find_case:
        push bc
        ld c,(hl)
        inc c
        dec c
        pop bc
        scf
        ccf
        ret z
        cp (hl)
        inc hl
        jr z,_found
        inc hl
        inc hl
        jr find_case
_found: call read_word
        scf
        ret

; In: HL = a table of addresses, A = an index. Out: HL = that address.
; Spoils: F, DE.
table_word:
        ld e,a
        ld d,0
        add hl,de
        add hl,de
; In: HL = an address. Out: HL = the word there.
read_word:
        push af
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        pop af
        ret

; `call call_hl` calls the routine at HL.
call_hl:
        jp (hl)
