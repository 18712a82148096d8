; Spells out tokens.

; Prints any code as a listing shows it: a token in full, with the spaces that
; set it apart, and a code that means nothing as a question mark.
; In: A = the code. Spoils: AF, BC, DE, HL.
print_code:
        bit NOT_PRINTABLE,a
        jp z,print_char
        ld e,a
        call spell_token
        jr nc,_letter
        bit AFTER_SPACE,(iy+FLAGS-BASE)
        call z,_space
_letter:
        ld a,(bc)
        and $FF - LAST_CHARACTER
        ld d,a
        rst RST_PRINT
        ld a,(bc)
        inc bc
        rla
        jr nc,_letter
        ld a,e
        cp T_AT
        ret c
        ld a,d
        cp CH_DOLLAR
        jr z,_space
        cp CH_A
        ret c
_space: xor a
        rst RST_PRINT
        set AFTER_SPACE,(iy+FLAGS-BASE)
        ret

SPELLING        equ MEMBOT+22           ; clear of a number's text

; In: A = a token.
; Out: BC = its characters, the last one marked; carry set if a space goes before
; them. Spoils: A.
spell_token:
        push hl
        push de
        push af
        sub T_QUOTES
        jr nc,_high
        sub (T_RND-T_QUOTES) & $FF
        cp LONE_FUNCTIONS
        jr c,_spell
        ld a,T_UNUSED-T_QUOTES
_high:  add a,LONE_FUNCTIONS
_spell: ld hl,keywords
        call find_word
        ld de,SPELLING
_letter:
        ld a,(hl)
        and $FF - LAST_CHARACTER
        call from_ascii
        ld (de),a
        inc de
        bit 7,(hl)
        inc hl
        jr z,_letter
        dec de
        or LAST_CHARACTER
        ld (de),a
        pop af
        pop de
        pop hl
        ld bc,SPELLING
        cp T_OR
        ccf
        ret nc
        ld a,(bc)
        jp is_letter

; In: A = a character of a keyword, in ASCII. Out: A = its ZX81 code. Spoils: F, BC.
from_ascii:
        cp 'A'
        jr c,_sign
        add a,LETTER & $FF
        ret
_sign:  push hl
        ld hl,_signs_end-1
        ld bc,_signs_end-_signs
        cpdr
        pop hl
        ld a,c
        add a,CH_QUOTE
        ret
_signs: db '"', "#$:?()><=+-*"
_signs_end:

; RND, INKEY$ and PI, then the tokens from T_QUOTES up.
LONE_FUNCTIONS  equ 3
keywords:
        WORD "RN", 'D'
        WORD "INKEY", '$'
        WORD "P", 'I'
        WORD '"', '"'
        WORD "A", 'T'
        WORD "TA", 'B'
        db '?' + LAST_CHARACTER
        WORD "COD", 'E'
        WORD "VA", 'L'
        WORD "LE", 'N'
        WORD "SI", 'N'
        WORD "CO", 'S'
        WORD "TA", 'N'
        WORD "AS", 'N'
        WORD "AC", 'S'
        WORD "AT", 'N'
        WORD "L", 'N'
        WORD "EX", 'P'
        WORD "IN", 'T'
        WORD "SQ", 'R'
        WORD "SG", 'N'
        WORD "AB", 'S'
        WORD "PEE", 'K'
        WORD "US", 'R'
        WORD "STR", '$'
        WORD "CHR", '$'
        WORD "NO", 'T'
        WORD "*", '*'
        WORD "O", 'R'
        WORD "AN", 'D'
        WORD "<", '='
        WORD ">", '='
        WORD "<", '>'
        WORD "THE", 'N'
        WORD "T", 'O'
        WORD "STE", 'P'
        WORD "LPRIN", 'T'
        WORD "LLIS", 'T'
        WORD "STO", 'P'
        WORD "SLO", 'W'
        WORD "FAS", 'T'
        WORD "NE", 'W'
        WORD "SCROL", 'L'
        WORD "CON", 'T'
        WORD "DI", 'M'
        WORD "RE", 'M'
        WORD "FO", 'R'
        WORD "GOT", 'O'
        WORD "GOSU", 'B'
        WORD "INPU", 'T'
        WORD "LOA", 'D'
        WORD "LIS", 'T'
        WORD "LE", 'T'
        WORD "PAUS", 'E'
        WORD "NEX", 'T'
        WORD "POK", 'E'
        WORD "PRIN", 'T'
        WORD "PLO", 'T'
        WORD "RU", 'N'
        WORD "SAV", 'E'
        WORD "RAN", 'D'
        WORD "I", 'F'
        WORD "CL", 'S'
        WORD "UNPLO", 'T'
        WORD "CLEA", 'R'
        WORD "RETUR", 'N'
        WORD "COP", 'Y'
