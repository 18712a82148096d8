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
        cp C_CONSTANT
        jp c,nonsense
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

; C_LITERAL: pushes the packed number that follows. Its first byte holds the
; count of mantissa bytes less one, then six bits of exponent; if those are
; zero the exponent has the next byte to itself.
PACKED_BIAS     equ $50
push_literal:
        call push_zero
        call top_value
        ex de,hl
        pop bc
        pop hl
        push bc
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
        ex (sp),hl
        jp (hl)
