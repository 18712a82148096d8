; Programs of the period time themselves by how long BASIC takes, so where our
; routine is much quicker than the original's it waits. Each machine's
; timings.asm has the amounts.

; The work of the PACE macro. Spoils: nothing.
pace:
        ex (sp),hl
        push af
        push de
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
_turn:  dec de
        ld a,d
        or e
        jr nz,_turn
        pop de
        pop af
        ex (sp),hl
        ret
