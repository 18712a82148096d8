; What each key means, with each shift and at each cursor.

; In: E = a key's number, D = its shift, B = the MODE, C = FLAGS.
; Out: A = its code. Spoils: F, DE, HL.
decode_key:
        ld a,d
        ld d,0
        ld hl,key_caps
        add hl,de
        ld d,a
        ld a,(hl)
        cp '0'
        ret c
        cp 'A'
        jr c,_digit
        ld e,a
        dec b
        jr z,_extended
        dec b
        jr z,_udg
        ld hl,symbol_letters-'A'
        ld a,d
        cp KEY_SYMBOL
        jr z,_look_up
        ld a,e
        bit LETTER_MODE,c
        jr z,_keyword
        inc d
        ret nz
        ld hl,FLAGS2
        bit CAPS_LOCK,(hl)
        ret nz
        or LOWER_CASE
        ret
_keyword:
        add a,T_NEW-'A'                 ; the keywords are in the order of their keys
        ret
_udg:   add a,FIRST_UDG-'A'
        ret
_extended:
        ld hl,extended_letters-'A'
        inc d
        jr z,_look_up
        ld hl,extended_shifted_letters-'A'
_look_up:
        ld d,0
        add hl,de
        ld a,(hl)
        ret
_digit: ld e,a
        dec b
        jr z,_extended_digit
        dec b
        jr z,_block
        inc d
        ret z
        ld hl,symbol_digits-'0'
        ld a,d
        cp KEY_SYMBOL+1
        jr z,_look_up
_control:
        ld hl,caps_digits-'0'
        jr _look_up
_block: cp '0'
        jr z,_control
        cp '9'
        jr z,_control
        and %0111
        or FIRST_BLOCK
        inc d
        ret z
        xor %1111
        ret
_extended_digit:
        ld hl,extended_symbol_digits-'0'
        ld a,d
        cp KEY_SYMBOL
        jr z,_look_up
        ld a,e
        sub '8'
        jr nc,_bright_or_flash
        add a,KEY_PAPER_0+8
        inc d
        ret z
        add a,KEY_INK_0-KEY_PAPER_0
        ret
_bright_or_flash:
        inc d
        ret nz
        add a,KEY_BRIGHT_0
        ret

; Keys that stand for a colour control and its operand. FLASH is 0 and 1.
KEY_BRIGHT_0    equ $02
KEY_INVERSE_0   equ $04
KEY_PAPER_0     equ $10
KEY_INK_0       equ $18

; By key number.
key_caps:
        db "BHY65TGV", "NJU74RFC", "MKI83EDX", KEY_EXTEND, "LO92WSZ"
        db " ", CH_NEWLINE, "P01QA"

; The rest are in the order of the alphabet, or of the digits.
symbol_letters:
        db T_STOP, "*?", T_STEP, T_AT_LEAST, T_TO, T_THEN, "^", T_AT, "-+=.,", CH_SEMICOLON
        db CH_QUOTE, T_AT_MOST, "<", T_NOT, ">", T_OR, "/", T_UNEQUAL, CH_POUND, T_AND, ":"
extended_letters:
        db T_READ, T_BIN, T_LPRINT, T_DATA, T_TAN, T_SGN, T_ABS, T_SQR, T_CODE
        db T_VAL, T_LEN, T_USR, T_PI, T_INKEY, T_PEEK, T_TAB, T_SIN, T_INT
        db T_RESTORE, T_RND, T_CHR, T_LLIST, T_COS, T_EXP, T_STR, T_LN
extended_shifted_letters:
        db T_FREE, T_BRIGHT, T_PAPER, CH_BACKSLASH, T_ATN, T_ON_ERR, T_SOUND, T_CIRCLE, T_IN
        db T_VAL_STRING, T_SCREEN, T_ATTR, T_INVERSE, T_OVER, T_OUT, T_RESET, T_ASN, T_VERIFY
        db T_STICK, T_MERGE, "]", T_FLASH, T_ACS, T_INK, "[", T_BEEP
caps_digits:
        db KEY_DELETE, KEY_EDIT, KEY_CAPS_LOCK, KEY_INVERSE_0, KEY_INVERSE_0+1
        db KEY_LEFT, KEY_DOWN, KEY_UP, KEY_RIGHT, KEY_GRAPHICS
symbol_digits:
        db "_!@#$%&", CH_APOSTROPHE, "()"
extended_symbol_digits:
        db T_FORMAT, T_DEF_FN, T_FN, T_LINE, T_OPEN, T_CLOSE, T_MOVE, T_ERASE, T_POINT, T_CAT
