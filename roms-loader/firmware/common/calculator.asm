; The calculator: a small stack language, whose operation codes follow a
; RST_CALCULATE. BASIC's operators and functions are among its operations, and
; the codes are those that machine code expects on each machine.
;
; An operation is an ordinary routine. It takes its operands from the
; calculator stack, leaves its result there, and may spoil all registers. It is
; called with the address of the next code under its return address.

; Runs the codes that follow the call, up to C_END.
; In: B = the count for C_LOOP, or the code for C_BY_COUNTER.
; Out: HL = the top value, DE = STKEND. Spoils: all.
calculate:
        ld (iy+BREG-BASE),b
_next:  pop hl
        ld a,(hl)
        inc hl
        push hl
        call operate
        jr _next

; Does the operation whose code is in BREG.
operate_by_counter:
        ld a,(BREG)
; Does the operation whose code is in A.
operate:
        cp OPERATION_COUNT
        jr nc,_indexed
        ld hl,operations
        call table_word
        jp (hl)
_indexed:
        cp C_SERIES
        jp c,nonsense
        cp C_CONSTANT
        jr c,sum_series
        ld hl,constants
        cp C_STORE
        jr c,_index
        ld hl,(MEM)
_index: ld b,a
        and INDEX_BITS
        ld e,a
        add a,a
        add a,a
        add a,e
        ld e,a
        ld d,0
        add hl,de
        ld a,b
        and $FF - INDEX_BITS
        cp C_STORE
        jp nz,push_from
        ex de,hl
        call top_value
        jp copy_value

; C_SERIES: sums a Chebyshev series by Clenshaw's recurrence, for machine code.
; Its coefficients follow, packed as for C_LITERAL.
; In: A = the code, which holds their count. Stack: z -> the sum. Spoils: memories 0 to 2.
sum_series:
        and INDEX_BITS
        push af
        rst RST_CALCULATE               ; 2z, and the last two sums
        db C_TWO, C_MULTIPLY, C_STORE+0, C_DROP, C_ZERO, C_STORE+1, C_STORE+2, C_END
_term:  rst RST_CALCULATE
        db C_DROP, C_RECALL+2, C_DUPLICATE, C_RECALL+1, C_STORE+2
        db C_RECALL+0, C_MULTIPLY, C_EXCHANGE, C_SUBTRACT, C_END
        pop af
        pop bc
        pop hl
        push bc
        push af
        call unpack_literal
        pop af
        ex (sp),hl
        push hl
        push af
        rst RST_CALCULATE
        db C_ADD, C_STORE+1, C_DROP, C_END
        pop af
        dec a
        push af
        jr nz,_term
        pop af
        rst RST_CALCULATE
        db C_RECALL+1, C_EXCHANGE, C_SUBTRACT, C_END
        ret

; C_END: returns to the machine code after it.
end_calculation:
        pop hl
        ld de,(STKEND)
        jp top_value

; C_LOOP: counts BREG down, and jumps unless it has reached zero.
count_and_jump:
        dec (iy+BREG-BASE)
        jr jump_unless_zero

; C_JUMP_TRUE. Stack: x ->
jump_if_true:
        call pop_sign
        jr jump_unless_zero

; C_JUMP. The byte after each jump's code is a distance from that byte.
jump_always:
        or 1
jump_unless_zero:
        pop bc
        pop hl
        ld de,1
        jr z,_move
        ld e,(hl)
        bit 7,e
        jr z,_move
        dec d
_move:  add hl,de
        push hl
        push bc
        ret

; C_LITERAL: pushes the packed number that follows.
push_literal:
        pop bc
        pop hl
        push bc
        call unpack_literal
        ex (sp),hl
        jp (hl)

; Pushes a packed number. Its first byte holds the count of mantissa bytes less
; one, then six bits of exponent; if those are zero the exponent has the next
; byte to itself.
; In: HL = the number. Out: HL = the byte after it. Spoils: AF, BC, DE.
PACKED_BIAS     equ $50
unpack_literal:
        push hl
        call push_zero
        call top_value
        ex de,hl
        pop hl
        ld a,(hl)
        rlca
        rlca
        and %11
        ld c,a
        ld b,0
        inc c
        ld a,(hl)
        inc hl
        and %00111111
        jr nz,_exponent
        ld a,(hl)
        inc hl
_exponent:
        add a,PACKED_BIAS
        ld (de),a
        inc de
        ldir
        ret
