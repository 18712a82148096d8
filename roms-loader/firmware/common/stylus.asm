; The ZX Printer and the TS2040: a stylus that crosses the paper once for each
; row of dots, with an encoder that says when each dot is due.

PRINTER_SLOW    equ %00000010
PRINTER_STOP    equ %00000100
SLOW_DOT_ROWS   equ 2                   ; at the end of a job, so that the paper stops neatly

; Runs the motor until the stylus reaches the paper. BREAK gives report D.
; In: C = 0 or PRINTER_SLOW. Out: carry clear if there is no printer. Spoils: A.
start_dot_row:
        ld a,c
        out (PORT_PRINTER),a
_wait:  call test_break
        jr nc,_break
        in a,(PORT_PRINTER)
        add a,a                         ; bit 7 is the paper; bit 6 is high with no printer
        jp m,_absent
        jr nc,_wait
        ret
_absent:
        or a
        ret
_break: call stop_printer
        call clear_buffer
        FAIL R_BREAK

; Prints the eight dots in A, high bit first.
; In: C = 0 or PRINTER_SLOW. Spoils: AF, B, L.
print_dots:
        ld b,8
; The same, for only the first B of them.
print_some_dots:
        ld l,a
_dot:   in a,(PORT_PRINTER)
        rra
        jr nc,_dot
        ld a,l
        and %10000000
        or c
        out (PORT_PRINTER),a
        sla l
        djnz _dot
        ret

; Spoils: A.
stop_printer:
        ld a,PRINTER_STOP
        out (PORT_PRINTER),a
        IF TS2068
        ei
        ENDIF
        ret
