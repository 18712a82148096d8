; PLOT and UNPLOT, on a grid of quarter characters with 0,0 at the bottom left.
;
; Codes 0 to 7 are the patterns with the bottom right quarter white, one bit to
; each of the others. The rest are their inverses.

PLOT_HEIGHT     equ 44
BOTTOM_RIGHT    equ %1000
PLOTTING        equ $9B                 ; in T_ADDR, where machine code puts it too
UNPLOTTING      equ $A0

; PLOT
plot_statement:
        ld a,PLOTTING
        jr plot_or_unplot
; UNPLOT
unplot_statement:
        ld a,UNPLOTTING
plot_or_unplot:
        ld (T_ADDR),a
        call two_numbers
        call when_running
        call pop_x_and_y
; Plots or unplots, as T_ADDR says, and leaves the print position after the point.
; In: C = x, B = y. Spoils: AF, BC, DE, HL.
plot_point:
        ld (COORDS),bc
        ld a,PLOT_HEIGHT-1
        sub b
        jp c,out_of_range
        ld e,1                          ; the quarter's bit
        srl a
        ld b,a
        jr nc,_upper
        ld e,4
_upper: srl c
        jr nc,_left
        sla e
_left:  push de
        call print_at_bc
        pop de
        ld a,(hl)
        and $FF - (INVERSE + BOTTOM_RIGHT-1)
        ld a,0                          ; any other character counts as blank
        jr nz,_change
        ld a,(hl)
        call swap_form
_change:
        or e
        ld d,a
        ld a,(T_ADDR)
        cp (PLOTTING+UNPLOTTING)/2+1
        ld a,d
        jr c,_print
        xor e
_print: call swap_form
        rst RST_PRINT
        ret

; Turns a block's code into a bit for each quarter, or those bits into the code.
; In and out: A. Spoils: F.
swap_form:
        cp BOTTOM_RIGHT
        ret c
        xor INVERSE | %1111
        ret
