; Programs of the period time themselves by how long BASIC takes, so where our
; routine is much quicker than the original's it waits. Each machine's
; timings.asm has the amounts.

; The work of the PACE macro. Spoils: nothing.
pace:
        ex (sp),hl
        push af
        ld a,(hl)
        inc hl
        call idle
        pop af
        ex (sp),hl
        ret

; Waits for A times PACE_UNIT, less the cost of getting here; 0 is no wait.
; Spoils: AF.
idle:
        sub 2
        ret c
        ex (sp),hl
        ex (sp),hl
        ex (sp),hl
        ex (sp),hl
        push hl
        pop hl
        inc a
        nop
        jr idle

; Waits for the square of A times DELAY_UNIT, a scale on which one byte can hold
; the delay for ABS or for ASN.
; Spoils: AF, B.
DELAY_UNIT      equ 13
wait_for_operation:
        or a
        ret z
        push de
        ld e,a
_outer: ld b,e
_inner: djnz _inner
        dec a
        jr nz,_outer
        pop de
        ret
