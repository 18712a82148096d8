; SIN, COS, TAN and their inverses. Each spoils all registers, and memory 0.

; Stack: x -> w from -1 to 1, such that SIN x = SIN (w*PI/2)
fold_angle:
        rst RST_CALCULATE
        db C_HALF_PI, C_DIVIDE, C_END
; The same, for an angle that is counted in right angles.
fold_right_angles:
        rst RST_CALCULATE
        db C_DUPLICATE, C_FOUR, C_DIVIDE, C_HALF, C_ADD, C_INT
        db C_FOUR, C_MULTIPLY, C_SUBTRACT       ; now from -2 to 2
        db C_DUPLICATE, C_ABS, C_ONE, C_GREATER, C_JUMP_TRUE
        db _reflect-$
        db C_END
        ret
_reflect:
        db C_DUPLICATE, C_SGN, C_TWO, C_MULTIPLY, C_EXCHANGE, C_SUBTRACT, C_END
        ret

; Stack: x -> COS x
cosine:
        rst RST_CALCULATE
        db C_ABS, C_HALF_PI, C_DIVIDE, C_ONE, C_EXCHANGE, C_SUBTRACT, C_END
        call fold_right_angles
        jr sine_of_fold

; Stack: x -> SIN x
sine:
        call fold_angle
; w + w*(1-w^2)*P(w^2), which is exact where w is -1, 0 or 1.
; Stack: w -> SIN (w*PI/2)
sine_of_fold:
        rst RST_CALCULATE
        db C_DUPLICATE, C_DUPLICATE, C_DUPLICATE, C_MULTIPLY, C_END
        ld hl,sine_terms
        call polynomial
        rst RST_CALCULATE
        db C_ONE, C_RECALL+0, C_SUBTRACT, C_MULTIPLY, C_MULTIPLY, C_ADD, C_END
        ret

sine_terms:
        db 6
        db $68, $E9, $3C, $03, $EE      ; -5.430412362e-8
        db $6E, $6D, $97, $8F, $BA      ; 3.540397239e-6
        db $74, $A4, $84, $D8, $00      ; -0.0001568974694
        db $79, $14, $45, $3C, $B4      ; 0.00452485527
        db $7D, $99, $F1, $8F, $67      ; -0.07516777069
        db $80, $12, $1F, $B5, $44      ; 0.5707963268

; Stack: x -> TAN x
tangent:
        rst RST_CALCULATE
        db C_DUPLICATE, C_SIN, C_EXCHANGE, C_COS, C_DIVIDE, C_END
        ret

; Stack: x -> ACS x
arccosine:
        rst RST_CALCULATE
        db C_ASN, C_HALF_PI, C_EXCHANGE, C_SUBTRACT, C_END
        ret

; Twice the angle whose tangent is x/(1+SQR (1-x^2)).
; Stack: x -> ASN x
arcsine:
        rst RST_CALCULATE
        db C_STORE+0, C_ONE, C_RECALL+0, C_SUBTRACT, C_ONE, C_RECALL+0, C_ADD, C_MULTIPLY
        db C_SQR, C_ONE, C_ADD, C_DIVIDE, C_ATN, C_DUPLICATE, C_ADD, C_END
        ret

; Stack: x -> ATN x
arctangent:
        call top_exponent
        cp EXPONENT_BIAS+1
        jr c,_small
        rst RST_CALCULATE               ; a right angle less ATN (1/x)
        db C_DUPLICATE, C_SGN, C_HALF_PI, C_MULTIPLY, C_EXCHANGE
        db C_ONE, C_EXCHANGE, C_DIVIDE, C_END
        call _small
        jp subtract
_small: ld hl,arctangent_terms
        call odd_correction
        jp add_numbers

arctangent_terms:
        db 13
        db $75, $C6, $1E, $F9, $7C      ; -0.0003778858077
        db $78, $3C, $72, $A4, $A8      ; 0.00287548561
        db $7A, $A8, $0D, $AC, $6C      ; -0.01025716627
        db $7B, $3E, $73, $5F, $97      ; 0.0232483737
        db $7C, $9E, $CA, $2B, $62      ; -0.03876702257
        db $7C, $58, $DB, $B6, $4E      ; 0.05294390882
        db $7D, $84, $DA, $E3, $B5      ; -0.06487062357
        db $7D, $1C, $C2, $8D, $7A      ; 0.07654295473
        db $7D, $BA, $12, $D6, $59      ; -0.09085624178
        db $7D, $63, $8B, $E3, $E1      ; 0.111106663
        db $7E, $92, $49, $17, $57      ; -0.1428569457
        db $7E, $4C, $CC, $CC, $91      ; 0.1999999965
        db $7F, $AA, $AA, $AA, $AB      ; -0.3333333333
