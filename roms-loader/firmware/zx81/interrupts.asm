; The two interrupts that make the picture, and the entry points that lie between
; them. See picture.asm for the whole frame.

; The ULA raises INT at the end of each scan line of text, when bit 6 of R falls.
; Either way through takes 58 T-states, which makes the line 207.
; In: HL = this row in the display file's echo, C = the scan lines left in it,
; B = the rows left, A = the value for R.
        FIXED $0038
next_scan_line:
        pop de                          ; the byte after the row's NEWLINE
        dec c
        jr nz,_same_row
        ex de,hl
        ld c,SCAN_LINES_PER_ROW
        dec b
        ret z                           ; to draw_rows' caller
_scan:  ld r,a
        ei
        jp (hl)
_same_row:
        ret z                           ; never: it only takes time
        jp _scan

; Machine code moves CH_ADD here: on by one, to the byte after HL, or to HL.
; Out: A = the character there, HL = its address.
        PROVIDED $0049
        ld hl,(CH_ADD)
        PROVIDED $004C
        inc hl
        PROVIDED $004D
        ld (CH_ADD),hl
        ld a,(hl)
        ret

; Stops with the report whose code, less one, is in L.
        PROVIDED $0058
        ld a,l
        jp raise_a

; An NMI comes with each line of a margin, while the program runs. A' counts
; them up to zero. Hi-res drivers rely on the time that the last one takes.
        FIXED $0066
count_margin_line:
        ex af,af'
        inc a
        jp z,margin_over
        ex af,af'
        ret
