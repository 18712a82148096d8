; Entry points whose results differ a little from those of our own routines.

; As open_gap.
; Out: HL = the byte before the gap, DE = its last byte.
open_gap_entry:
        call open_gap
        dec hl
        push hl
        add hl,bc
        ex de,hl
        pop hl
        ret

; Measures the line or the variable at HL.
; Out: DE = the one after it, BC = its size. Spoils: AF.
measure_entry:
        push hl
        ld a,(hl)
        cp NOT_A_LINE
        push af
        call c,skip_program_line
        pop af
        call nc,skip_variable
        ex de,hl
        pop hl
        ld a,e
        sub l
        ld c,a
        ld a,d
        sbc a,h
        ld b,a
        ret

; As expression. Out: A = the character after it, HL = its address.
expression_entry:
        call expression
        jp current_char
