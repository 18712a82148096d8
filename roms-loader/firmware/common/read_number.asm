; Turns the digits of a number into its value.
;
; Each step is an ordinary rounded operation, in the order that gives the same
; five bytes as the original does, since programs compare typed numbers with
; those on their tapes.

; Reads the number at CH_ADD, and moves past it.
; Stack: -> its value. Spoils: all, and memory 0.
read_number:
        call push_zero
        rst RST_CHAR
        cp CH_POINT
        jr nz,_whole
        rst RST_NEXT
        call is_digit
        jp nc,nonsense                  ; a point needs a digit on one side
        jr _fraction
_whole: call read_digits
        cp CH_POINT
        jr nz,_exponent
        rst RST_NEXT
_fraction:
        rst RST_CALCULATE
        db C_ONE, C_STORE+0, C_DROP, C_END
        rst RST_CHAR
_place: call push_digit
        jr nc,_exponent
        rst RST_CALCULATE
        db C_RECALL+0, C_TEN, C_DIVIDE, C_STORE+0, C_MULTIPLY, C_ADD, C_END
        rst RST_NEXT
        jr _place
_exponent:
        IF TS2068
        and $FF - LOWER_CASE
        ENDIF
        cp CH_A+'E'-'A'
        ret nz
        rst RST_NEXT
        push af
        cp CH_PLUS
        jr z,_signed
        cp CH_MINUS
        jr nz,_power
_signed:
        rst RST_NEXT
_power: call is_digit
        jp nc,nonsense
        call push_zero
        call read_digits
        call pop_rounded_byte
        jp c,overflow
        or a
        jp m,overflow
        pop bc
        ld c,a
        ld a,b
        cp CH_MINUS
        ld a,c
        jr nz,scale_by_ten
        neg
; Multiplies the top number by ten to the power of A, which is signed.
; Spoils: all.
scale_by_ten:
        ld c,C_MULTIPLY
        or a
        jp p,_step
        ld c,C_DIVIDE
        neg
_step:  or a
        ret z
        ld e,C_TEN_MILLION
        sub 7
        jr nc,_apply
        ld e,C_TEN
        add a,6
_apply: ld b,a
        push bc
        ld a,e
        call operate
        pop bc
        push bc
        ld a,c
        call operate
        pop bc
        ld a,b
        jr _step

; C_SCALE: the same, with the power in BREG.
scale_by_counter:
        ld a,(BREG)
        jr scale_by_ten

; Appends the digits at CH_ADD to the top number.
; Out: A = the character after them. Spoils: all others.
read_digits:
        rst RST_CHAR
_digit: call push_digit
        ret nc
        rst RST_CALCULATE
        db C_EXCHANGE, C_TEN, C_MULTIPLY, C_ADD, C_END
        rst RST_NEXT
        jr _digit

; In: A = a character.
; Out: if it is a digit, carry set, its value pushed and all spoiled.
push_digit:
        call is_digit
        ret nc
        sub CH_0
        call push_a
        scf
        ret
