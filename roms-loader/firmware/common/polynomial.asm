; The polynomials behind SIN, ATN, LN and EXP. Each was fitted to its function
; at Chebyshev nodes, and is within 4E-11 of it.

; In: HL = a count of coefficients, then each of them from the highest power down.
; Stack: x -> P(x). Spoils: all, and memory 0.
polynomial:
        ld a,(hl)
        inc hl
        push af
        push hl
        rst RST_CALCULATE
        db C_STORE+0, C_DROP, C_END
        pop hl
        call push_from
_term:  pop af
        dec a
        ret z
        push af
        push hl
        rst RST_CALCULATE
        db C_RECALL+0, C_MULTIPLY, C_END
        pop hl
        call push_from
        push hl
        call add_numbers
        pop hl
        jr _term

; For an odd function that is close to x.
; In: HL = the polynomial. Stack: x -> x x^3*P(x^2). Spoils: all, and memory 0.
odd_correction:
        push hl
        rst RST_CALCULATE
        db C_DUPLICATE, C_DUPLICATE, C_DUPLICATE, C_MULTIPLY, C_END
        pop hl
        call polynomial
        rst RST_CALCULATE
        db C_RECALL+0, C_MULTIPLY, C_MULTIPLY, C_END
        ret
