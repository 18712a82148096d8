; Clearing and scrolling. Each routine spoils AF, BC, DE and HL unless it says not.

; Makes B and C the current position, first scrolling the upper screen or
; enlarging the lower if that row is beyond it.
; Out: B, C and HL = the position.
reach_row:
        push bc
        bit LOWER_SCREEN,(iy+TV_FLAG-BASE)
        jr nz,_lower
        ld a,(DF_SZ)
        cp b
        jr c,_reached
        jr nz,off_screen
        call scroll_upper
        pop bc
        inc b
        jp set_position
_lower: ld a,ROWS
        sub b
        cp (iy+DF_SZ-BASE)
        jr c,_reached
        call grow_lower
        pop bc
        jr reach_row
_reached:
        pop bc
        jp set_position

off_screen:
        FAIL R_OFF_SCREEN

; Scrolls the screen, asking first whenever SCR_CT runs out.
scroll_upper:
        bit AUTOMATIC_LIST,(iy+TV_FLAG-BASE)
        jr nz,off_screen
        dec (iy+SCR_CT-BASE)
        call z,ask_to_scroll
; The same without asking. The lower screen goes up too.
scroll_screen:
        ld b,ROWS
        call scroll_rows
        ld a,ROWS-1
        sub (iy+DF_SZ-BASE)
        call row_address
        call attribute_address
        ld a,(ATTR_P)
        jp fill_row

; Asks "scroll?". N, SPACE or STOP is report D.
ask_to_scroll:
        ld a,ROWS
        sub (iy+DF_SZ-BASE)
        ld (SCR_CT),a
        ld hl,(ATTR_T)
        push hl
        ld a,(P_FLAG)
        push af
        call select_keyboard
        ld hl,_question
        call print_word
        set LETTER_MODE,(iy+FLAGS-BASE)
        call wait_for_key
        push af
        call clear_lower_screen
        ld a,STREAM_SCREEN
        call select_stream
        pop af
        cp T_STOP
        jr z,_break
        or LOWER_CASE
        cp ' '
        jr z,_break
        cp 'n'
        jr z,_break
        pop af
        ld (P_FLAG),a
        pop hl
        ld (ATTR_T),hl
        ret
_break: FAIL R_BREAK
_question:
        WORD "scroll", '?'

; Gives the lower screen one more row. What was printed above it is pushed up
; rather than covered.
grow_lower:
        ld a,(DF_SZ)
        cp ROWS-1
        jr nc,off_screen
        inc a
        ld (DF_SZ),a
        ld b,a
        cp (iy+S_POSN+1-BASE)
        jr c,scroll_rows
        inc (iy+S_POSN+1-BASE)
        res LOWER_SCREEN,(iy+TV_FLAG-BASE)
        ld bc,(S_POSN)
        call set_position
        set LOWER_SCREEN,(iy+TV_FLAG-BASE)
        ld b,ROWS
; Moves the bottom B rows up by one, losing the first and clearing the last.
scroll_rows:
        ld a,ROWS
        sub b
_row:   cp ROWS-1
        jr z,_last
        push af
        call row_address
        ex de,hl
        pop af
        inc a
        push af
        call row_address
        ld a,8
_dots:  call _copy
        inc h
        inc d
        dec a
        jr nz,_dots
        dec h
        dec d
        call attribute_address
        ex de,hl
        call attribute_address
        ex de,hl
        call _copy
        pop af
        jr _row
_last:  ld b,1
        ld c,(iy+BORDCR-BASE)
        jr clear_rows
_copy:  push hl
        push de
        ld bc,COLUMNS
_eight:
        REPT 8
        ldi
        ENDM
        jp pe,_eight
        pop de
        pop hl
        ret

; Stores A in the 32 bytes from HL. Spoils: only B.
fill_row:
        push hl
        ld b,COLUMNS/2
_pair:  ld (hl),a
        inc l
        ld (hl),a
        inc l
        djnz _pair
        pop hl
        ret

; Clears the bottom B rows to the attribute in C.
clear_rows:
        ld a,ROWS
        sub b
        call row_address
        push bc
        ld e,8
        xor a
_dots:  call fill_row
        inc h
        dec e
        jr nz,_dots
        dec h
        call attribute_address
        ld a,c
        call fill_row
        pop bc
        djnz clear_rows
        ret

; Clears the whole screen, and selects the upper part.
clear_and_select:
        call clear_screen
        ld a,STREAM_SCREEN
        jp select_stream

; CLS
cls_statement:
        call when_running
; Clears the whole screen, and selects the lower part.
clear_screen:
        ld hl,0
        ld (COORDS),hl
        res SHOWS_LISTING,(iy+FLAGS2-BASE)
        ld (iy+SCR_CT-BASE),1
        ld a,STREAM_SCREEN
        call select_stream
        ld b,ROWS
        ld c,(iy+ATTR_P-BASE)
        call clear_rows
        ld bc,HOME_POSITION
        call set_position
; Clears the lower screen, shrinks it to two rows, and selects it.
clear_lower_screen:
        res CLEAR_AT_KEY,(iy+TV_FLAG-BASE)
        ld (iy+OPERANDS_DUE-BASE),0
        ld a,(DF_SZ)
        cp 3
        ld b,a
        ld c,(iy+ATTR_P-BASE)
        call nc,clear_rows
        ld b,2
        ld (iy+DF_SZ-BASE),b
        ld c,(iy+BORDCR-BASE)
        call clear_rows
        call select_keyboard
        ld bc,HOME_POSITION-$100
        ld (ECHO_E),bc
        jp set_position
