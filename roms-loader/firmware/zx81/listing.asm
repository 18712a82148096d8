; Listings: LIST and LLIST, and the one that the editor keeps on the screen.
; Each routine here spoils all registers.

LISTED_LINE     equ STRLEN              ; the number of the last line that was begun

; LLIST
llist_statement:
        set TO_PRINTER,(iy+FLAGS-BASE)
; LIST
list_statement:
        call optional_word
        call when_running
        ld a,b
        and NOT_A_LINE-1
        ld h,a
        ld l,c
        ld (E_PPC),hl
; Lists from line HL to the end.
list_from:
        ld (iy+X_PTR+1-BASE),0
        call find_line
_line:  call line_number_at
        ret nc
        ld (LISTED_LINE),de
        push hl
        ex de,hl
        call print_line_number
        ld hl,(E_PPC)
        ld de,(LISTED_LINE)
        call compare_hl_de
        ld a,CH_SPACE
        jr nz,_mark
        ld a,INVERSE+CH_GREATER
_mark:  rst RST_PRINT
        pop hl
        ld de,LINE_HEADER
        add hl,de
        call list_text
        ld a,CH_NEWLINE
        rst RST_PRINT
        ld hl,(CH_ADD)
        jr _line

; Prints a line's text, with its cursor and any mark at X_PTR, but without its
; hidden numbers.
; In: HL = the text. Out: CH_ADD = the byte after its NEWLINE.
list_text:
        ld (CH_ADD),hl                  ; the edit line moves when a short row grows
        set AFTER_SPACE,(iy+FLAGS-BASE)
_next:  ld hl,(CH_ADD)
        ld de,(X_PTR)
        call compare_hl_de
        ld a,INVERSE+LETTER+'S'
        call z,print_marker
        ld hl,(CH_ADD)
        ld a,(hl)
        inc hl
        ld (CH_ADD),hl
        cp CH_NEWLINE
        ret z
        cp NUMBER_MARK
        jr z,_number
        cp CH_CURSOR
        jr z,_cursor
        call print_code
        jr _next
_number:
        ld de,VALUE_SIZE
        add hl,de
        ld (CH_ADD),hl
        jr _next
_cursor:
        call cursor_letter
        call print_marker
        jr _next

; Prints the character in A without changing how the next keyword is spaced.
print_marker:
        ld e,(iy+FLAGS-BASE)
        rst RST_PRINT
        ld (iy+FLAGS-BASE),e
        ret

; Shows as much of the program as fits, with the current line among it.
list_automatically:
        ld hl,(E_PPC)
        ld de,(S_TOP)
        call compare_hl_de
        jr nc,_list
        ld (S_TOP),hl
_list:  ld (iy+DF_SZ-BASE),2
        call clear_screen
        ld hl,_from_top
        call attempt
        ret z
        ld hl,(E_PPC)
        ld de,(LISTED_LINE)
        call compare_hl_de
        ret c
        jr z,_scroll                    ; the current line was cut off
        call find_line                  ; it is far below, so start just before it
        ex de,hl
        call line_number_at
        ld hl,(S_TOP)
        call compare_hl_de
        jr c,_new_top
_scroll:
        ld hl,(S_TOP)
        call find_line
        call skip_program_line
        call line_number_at
        ret nc
        ld hl,(E_PPC)
        call compare_hl_de
        ret c                           ; it is too long to show
_new_top:
        ld (S_TOP),de
        jr _list
_from_top:
        ld hl,(S_TOP)
        jp list_from
