; Finding statements within lines.

; Moves CH_ADD to the end of the statement that it is in.
; Out: HL = the colon, THEN or NEWLINE there, and A = that. Spoils: F, BC.
skip_statement:
        ld hl,(CH_ADD)
        ld bc,VALUE_SIZE
        dec hl
_next:  inc hl
        ld a,(hl)
        cp NUMBER_MARK
        jr z,_number
        cp CH_QUOTE
        jr z,_string
        cp CH_COLON
        jr z,_end
        cp T_THEN
        jr z,_end
        cp CH_NEWLINE
        jr nz,_next
_end:   ld (CH_ADD),hl
        ret
_number:
        add hl,bc
        jr _next
_string:
        inc hl
        ld a,(hl)
        cp CH_QUOTE
        jr z,_next
        cp CH_NEWLINE
        jr nz,_string
        jr _end

; Looks for the next statement that starts with a token. The search keeps its
; line's number in NEWPPC, and its statement's in D.
; In: E = the token, HL = the end of a statement or the byte before a line.
; Out: carry set if one is found; then CH_ADD is just past the token, and A is
; the character there. Spoils: BC, HL.
find_statement:
        ld a,(hl)
        cp CH_COLON
        jr z,_statement
        cp T_THEN
        jr z,_statement
        inc hl
_line:  push de
        call line_number_at
        jr nc,_none
        ld (NEWPPC),de
        pop de
        ld d,0
        push hl
        REPT LINE_HEADER-1
        inc hl
        ENDM
        call char_after
        cp T_REM                        ; which may hold any byte, NEWLINE too
        jr z,_remark
        pop bc
        dec hl
_statement:
        PACE PACE_SEARCH
        inc d
        call char_after
        cp e
        jr z,_found
        call skip_statement
        jr find_statement
_remark:
        pop hl
        call skip_program_line
        jr _line
_found: rst RST_NEXT
        scf
        ret
_none:  pop de
        ret

; Goes on after the first NEXT of a loop that is not to run at all.
; In: A = the loop's letter. Spoils: all.
skip_loop:
        ld hl,(PPC)
        ld (NEWPPC),hl
        ld d,(iy+SUBPPC-BASE)
        ld e,T_NEXT
        ld c,a
_next:  push bc
        call skip_statement
        call find_statement
        pop bc
        jr nc,_none
        and LETTER_BITS
        cp c
        jr nz,_next
        inc d
        ld (iy+NSPPC-BASE),d
        ret
_none:  FAIL R_FOR_WITHOUT_NEXT
