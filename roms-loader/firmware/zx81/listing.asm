; How the ZX81 shows a line. Each routine here spoils all registers.

; LLIST
llist_statement:
        set TO_PRINTER,(iy+FLAGS-BASE)
; LIST
list_statement:
        call optional_word
        call when_running
        ld (iy+X_PTR+1-BASE),0
        jp list_from_bc

; Prints a stored line after its number.
; In: HL = the line; Z set if it is the current one. Out: HL = the next line.
list_rest_of_line:
        ld a,CH_SPACE
        jr nz,_mark
        ld a,INVERSE+CH_GREATER
_mark:  rst RST_PRINT
        ld de,LINE_HEADER
        add hl,de
        call list_text
        ld a,CH_NEWLINE
        rst RST_PRINT
        ld hl,(CH_ADD)
        ret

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

; Makes the screen ready for the editor's listing.
clear_for_listing:
        ld (iy+DF_SZ-BASE),2
        jp clear_screen
