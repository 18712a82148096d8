; The line being typed. It lies at E_LINE, with a CH_CURSOR in it and a NEWLINE
; at its end. Each routine here spoils all registers.

; Starts an empty line.
new_edit_line:
        call clear_workspace
        ld (iy+X_PTR+1-BASE),0
        ld hl,(E_LINE)                  ; the spare bytes always leave room for this
        ld (hl),CH_CURSOR
        inc hl
        ld (hl),CH_NEWLINE
        inc hl
        ld (STKBOT),hl
        jp clear_stack

; Out: HL = the cursor. Spoils: only AF and BC.
find_cursor:
        ld hl,(E_LINE)
        ld a,CH_CURSOR
        ld b,$FF
        cpir
        dec hl
        ret

; Puts the code in A before the cursor, if room can be found.
insert_code:
        push af
        ld bc,1
        call find_room
        call c,_open
        pop bc
        ret nc
        ld (hl),b
        ret
_open:  call find_cursor
        ld bc,1
        call open_gap
        scf
        ret

; Gives up rows of the upper screen until BC bytes would fit, with enough over
; to show them.
; Out: carry set if they would. Spoils: all but BC.
find_room:
        push bc
        ld hl,EDITING_ROOM
        add hl,bc
        ld b,h
        ld c,l
        call has_room
        pop bc
        ret c
        push bc
        call give_up_row
        pop bc
        jr c,find_room
        jp has_room

EDITING_ROOM    equ 16

; Empties the last row of the upper screen that holds anything.
; Out: carry set if there was one.
give_up_row:
        ld a,ROWS
        sub (iy+DF_SZ-BASE)
        ld b,a
_row:   ld a,b
        or a
        ret z
        dec b
        call find_row
        ld a,(hl)
        cp CH_NEWLINE
        jr z,_row
        call empty_row
        scf
        ret

; The RUBOUT key.
rub_out:
        call before_cursor
        ret z
        ld bc,1
        jp close_gap

; The left arrow.
cursor_left:
        call before_cursor
        ret z
        ld a,(hl)
        ld (hl),CH_CURSOR
        inc hl
        ld (hl),a
        ret

; The right arrow.
cursor_right:
        call find_cursor
        inc hl
        ld a,(hl)
        cp CH_NEWLINE
        ret z
        ld (hl),CH_CURSOR
        dec hl
        ld (hl),a
        ret

; Out: HL = the byte before the cursor; Z set if the line starts at the cursor.
before_cursor:
        call find_cursor
        ld de,(E_LINE)
        call compare_hl_de
        dec hl
        ret

LINE_NUMBER_WIDTH equ 4

; The EDIT key: brings the current line down, or at an INPUT starts again.
recall_line:
        call new_edit_line
        bit IN_INPUT,(iy+FLAGX-BASE)
        ret nz
        call current_line_text
        ret nc
        push hl
        call find_room
        pop hl
        ret nc
        push hl
        ld hl,(E_LINE)
        inc hl
        call open_gap
        ex de,hl
        pop hl
        call copy_bytes
        ld hl,(E_LINE)
        call remove_hidden_numbers
        ld bc,(E_PPC)
        call push_bc
        call format_number
        ld b,LINE_NUMBER_WIDTH
_digit: ld a,c
        cp b
        ld a,CH_SPACE
        jr c,_insert
        ld a,(de)
        inc de
_insert:
        push de
        push bc
        call insert_code
        pop bc
        pop de
        djnz _digit
        ret

; Out: carry set if a keyword is due at the cursor: at the start of a line, after
; its number, or after THEN. Spoils: only A, C and HL.
keyword_is_due:
        or a
        bit IN_INPUT,(iy+FLAGX-BASE)
        ret nz
        ld hl,(E_LINE)
_due:   ld c,1
_next:  ld a,(hl)
        inc hl
        cp CH_CURSOR
        jr z,_answer
        cp T_THEN
        jr z,_due
        or a
        jr z,_next
        call is_digit
        jr c,_next
        ld c,0
        jr _next
_answer:
        rr c
        ret

; Out: A = the inverse letter that shows the cursor. Spoils: only F, C and HL.
cursor_letter:
        ld a,(MODE)
        cp KEY_FUNCTION
        ld c,INVERSE+LETTER+'F'
        jr z,_letter
        cp KEY_GRAPHICS
        ld c,INVERSE+LETTER+'G'
        jr z,_letter
        call keyword_is_due
        ld c,INVERSE+LETTER+'K'
        jr c,_letter
        inc c
_letter:
        ld a,c
        ret
