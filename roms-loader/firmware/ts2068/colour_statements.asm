; Colours as statements, and as items in PRINT, PLOT, DRAW and CIRCLE. Each
; routine here spoils all registers.

; INK, PAPER, FLASH, BRIGHT, INVERSE and OVER. In: C = the token.
colour_statement:
        push bc
        call select_upper_if_running
        pop bc
        call colour_value
        call when_running
; Makes the temporary colours the permanent ones.
keep_colours:
        ld hl,(ATTR_T)
        ld (ATTR_P),hl
        ld a,(P_FLAG)
        rlca
        ld l,$FF - TEMPORARY_BITS
        jp merge_flags

; Reads a colour item, if one is next, and prints its codes if running.
; Out: carry set if there was one.
colour_item:
        rst RST_CHAR
        ld c,a
        sub T_INK
        cp T_OVER+1-T_INK
        ret nc
        rst RST_NEXT
        call colour_value
        scf
        ret

; In: C = a colour's token, whose value comes next.
colour_value:
        push bc
        call number_argument
        pop bc
        call when_running
        push bc
        call pop_byte
        pop bc
        ld b,a
        ld a,c
        sub T_INK-CH_INK
; Prints A and then B.
print_a_b:
        rst RST_PRINT
        ld a,b
        rst RST_PRINT
        ret

; Reads the colour items that start a graphics statement. Of a cell's colours it
; changes only the ink, unless they say otherwise.
graphics_colours:
        bit RUNNING,(iy+FLAGS-BASE)
        jr z,_item
        call select_upper_if_running
        ld a,(MASK_T)
        or $FF - INK_BITS
        ld (MASK_T),a
        res PAPER_CONTRASTS,(iy+P_FLAG-BASE)
_item:  call colour_item
        ret nc
        rst RST_CHAR
        cp CH_COMMA
        jr z,_next
        cp CH_SEMICOLON
        jp nz,nonsense
_next:  rst RST_NEXT
        jr _item

; Selects the upper screen, if running.
select_upper_if_running:
        ld a,STREAM_SCREEN
; In: A = a stream.
select_if_running:
        call when_running
        jp select_stream

; BORDER, which is also the lower screen's paper.
border_statement:
        call number_argument
        call when_running
        call pop_byte
; The same, with the colour in A.
set_border:
        cp 8
        jp nc,bad_colour
        out (PORT_BORDER),a
        add a,a
        add a,a
        add a,a
        bit 5,a
        jr nz,_store
        or INK_BITS                     ; white on a dark colour
_store: ld (BORDCR),a
        ret
