; LN, EXP, SQR and powers. Each spoils all registers, and memories 0 and 1.

ROOT_HALF       equ $35                 ; the first mantissa byte of SQR .5
NEWTON_STEPS    equ 4                   ; from a first guess that is 7% out at worst

; With x = m*2^e and m near 1, LN x = e*LN 2 + 2*artanh ((m-1)/(m+1)).
; Stack: x -> LN x
logarithm:
        call top_sign
        jp z,bad_argument
        jp c,bad_argument
        PACE PACE_LN
        call top_exponent
        ld b,a
        inc hl
        ld a,(hl)
        dec hl
        ld (hl),EXPONENT_BIAS
        cp ROOT_HALF
        jr nc,_split
        inc (hl)
        dec b
_split: ld a,b
        sub EXPONENT_BIAS
        call push_signed_a
        rst RST_CALCULATE
        db C_STORE+1, C_DROP, C_STORE+0, C_HALF, C_SUBTRACT, C_HALF, C_SUBTRACT
        db C_RECALL+0, C_ONE, C_ADD, C_DIVIDE, C_DUPLICATE, C_END
        ld hl,logarithm_terms
        call odd_correction
        rst RST_CALCULATE
        db C_RECALL+1, C_LN_2_LOW, C_MULTIPLY, C_ADD, C_ADD, C_ADD
        db C_RECALL+1, C_LN_2_HIGH, C_MULTIPLY, C_ADD, C_END
        ret

logarithm_terms:
        db 5
        db $7E, $4A, $DE, $01, $45      ; 0.1981125067
        db $7E, $62, $F6, $00, $0E      ; 0.2216415414
        db $7F, $12, $4A, $3D, $2D      ; 0.2857226484
        db $7F, $4C, $CC, $CB, $64      ; 0.399999958
        db $80, $2A, $AA, $AA, $AB      ; 0.6666666667

; With x = n*LN 2 + r and r small, EXP x = 2^n * (1 + r + r^2*P(r)). LN 2 is
; taken in two parts, so that r keeps all its bits.
; Stack: x -> EXP x
exponential:
        rst RST_CALCULATE
        db C_DUPLICATE, C_LN_2_HIGH, C_DIVIDE, C_HALF, C_ADD, C_INT, C_STORE+1, C_END
        call pop_rounded_byte
        jr c,_extreme
        call nz,negate_bc
        push bc
        rst RST_CALCULATE
        db C_RECALL+1, C_LN_2_HIGH, C_MULTIPLY, C_SUBTRACT
        db C_RECALL+1, C_LN_2_LOW, C_MULTIPLY, C_SUBTRACT, C_DUPLICATE, C_END
        ld hl,exponential_terms
        call polynomial
        rst RST_CALCULATE
        db C_RECALL+0, C_MULTIPLY, C_RECALL+0, C_MULTIPLY, C_ADD, C_ONE, C_ADD, C_END
        pop hl
        jp scale_by_two
_extreme:
        call pop_sign
        jp c,push_zero
        jp overflow

exponential_terms:
        db 7
        db $71, $50, $8C, $03, $E4      ; 2.486073189e-5
        db $74, $50, $AB, $CE, $18      ; 0.0001990042815
        db $77, $36, $0B, $41, $95      ; 0.001388885265
        db $7A, $08, $88, $61, $9C      ; 0.008333297084
        db $7C, $2A, $AA, $AA, $AE      ; 0.04166666672
        db $7E, $2A, $AA, $AA, $B4      ; 0.1666666672
        db $80, $00, $00, $00, $00      ; 0.5

; Newton's method, from a guess that halves the exponent and mantissa together.
; Stack: x -> SQR x
square_root:
        call top_sign
        ret z
        jp c,bad_argument
        PACE PACE_SQR
        call top_exponent
        rst RST_CALCULATE
        db C_STORE+0, C_END
        ld a,(hl)
        add a,EXPONENT_BIAS+1
        rra
        ld (hl),a
        inc hl
        ld a,(hl)
        rla                             ; the exponent's odd bit goes where the sign was
        rrca
        srl a
        ld (hl),a
        ld b,NEWTON_STEPS
_step:  push bc
        rst RST_CALCULATE
        db C_DUPLICATE, C_RECALL+0, C_EXCHANGE, C_DIVIDE, C_ADD, C_END
        dec (hl)
        pop bc
        djnz _step
        ret

; A small whole power is multiplied out, so 2**3 is exactly 8. A negative x is
; report A whatever the power, as programs expect.
; Stack: x y -> x**y
power:
        rst RST_CALCULATE
        db C_STORE+1, C_DROP, C_END
        call sign_at
        jp c,bad_argument
        jr z,_of_zero
        ld a,C_RECALL+1
        call operate
        call truncate
        jr nz,_fractional
        call pop_rounded_byte
        jr c,_general
        jr nz,_general
        PACE PACE_WHOLE_POWER
        push af
        rst RST_CALCULATE
        db C_STORE+0, C_DROP, C_ONE, C_END
        pop af
        ld c,a
        ld b,8
_bit:   push bc
        call duplicate
        call multiply
        pop bc
        sla c
        jr nc,_clear
        push bc
        rst RST_CALCULATE
        db C_RECALL+0, C_MULTIPLY, C_END
        pop bc
_clear: djnz _bit
        ret
_fractional:
        call drop
_general:
        rst RST_CALCULATE
        db C_RECALL+1, C_EXCHANGE, C_LN, C_MULTIPLY, C_EXP, C_END
        ret
_of_zero:
        rst RST_CALCULATE
        db C_DROP, C_RECALL+1, C_END
        call sign_at
        jp c,overflow
        jp logical_not
