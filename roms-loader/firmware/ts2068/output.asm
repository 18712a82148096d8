; The output routine of channels K, S and P: it obeys control codes, spells out
; tokens, and hands characters to glyphs.asm. Each routine spoils AF, BC, DE and HL.

ZONE_WIDTH      equ 16                  ; between the stops of PRINT's comma

; In: A = the code.
output:
        ld hl,OPERANDS_DUE
        ld b,(hl)
        inc b
        dec b
        jr nz,take_operand
        cp T_RND
        jr nc,print_token
        cp T_STICK
        jr z,print_token
        cp T_FREE
        jr z,print_token
        cp ' '
        jp nc,print_glyph
        cp CH_INK
        jr c,_simple
        cp CH_TAB+1
        jr nc,_unknown
        ld (TVDATA),a
        inc (hl)
        cp CH_AT
        ret c
        inc (hl)
        ret
_simple:
        ld hl,control_codes
        call find_case
        jp c,call_hl
_unknown:
        ld a,'?'
        jp print_glyph

control_codes:
        CASE CH_NEWLINE,  new_line
        CASE CH_TABULATE, next_zone
        CASE CH_LEFT,     move_left
        CASE CH_RIGHT,    move_right
        db TABLE_END

; In: A = an operand of the control code in TVDATA, HL = OPERANDS_DUE.
take_operand:
        dec (hl)
        jr z,_last
        ld (TVDATA+1),a
        ret
_last:  ld bc,(TVDATA)
        ld d,a
        ld a,c
        cp CH_AT
        jp c,set_colour
        ld c,d
        jp z,print_at_bc
        ld a,b
; Prints spaces as far as column A, modulo 32.
tab_to:
        call get_position
        add a,c
        dec a
        and COLUMNS-1
        ret z
        ld b,a
_space: ld a,' '
        push bc
        call print_glyph
        pop bc
        djnz _space
        ret

; Prints spaces as far as the next stop of PRINT's comma.
next_zone:
        call get_position
        ld a,c
        sub 2
        and ZONE_WIDTH
        jr tab_to

; Spells out a token, with the spaces that set it apart.
; In: A = the token.
print_token:
        ld e,a
        sub T_RND
        jr nc,_spell
        ld a,e
        sub T_ON_ERR
        jr nc,_timex
        ld a,T_RESET+1-T_ON_ERR         ; DELETE comes after the other five
_timex: add a,256-T_RND
        ld e,T_OR
_spell: ld hl,keywords
        call find_word
        ld a,e
        cp T_OR
        jr c,_word
        ld a,(hl)
        cp 'A'
        jr c,_word
        bit AFTER_SPACE,(iy+FLAGS-BASE)
        call z,print_space
_word:  call print_word
        cp '$'
        jr z,_after
        cp 'A'
        ret c
_after: ld a,e
        cp T_FN
        ret c
print_space:
        ld a,' '
        rst RST_PRINT
        ret

; Prints word number A of the table at DE, which opens with a spare marked byte.
print_message:
        ex de,hl
        inc a
; The same, for the table of WORDs at HL.
print_nth_word:
        call find_word
; Prints the WORD at HL.
; Out: A = its last character. Spoils: only F and HL.
print_word:
        ld a,(hl)
        and $FF - LAST_CHARACTER
        rst RST_PRINT
        bit 7,(hl)
        inc hl
        jr z,print_word
        ret
