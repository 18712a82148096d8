; The addresses that machine code calls, in order. Each leads to a routine with
; the same inputs and results as the original's. The picture's entries are in
; picture.asm.

LINE_ABANDONED  equ $0676
USR_RETURN      equ $1520

        ENTRY $02BB, scan_keyboard
        ENTRY $02E7, go_fast_for_now
        ENTRY $031E, save_byte
        ENTRY $03C3, erase_everything
        ENTRY $0419, take_lines
        ENTRY LINE_ABANDONED, line_abandoned
        ENTRY $07BD, decode_key
        ENTRY $07E1, print_digit_of
        ENTRY $07EB, print_digit
        ENTRY $07F1, print_char
        ENTRY $07F5, print_char
        ENTRY $0808, print_char
        ENTRY $0869, copy_screen
        ENTRY $0871, print_buffer
        ENTRY $0876, print_rows
        ENTRY $08E2, clear_buffer
        ENTRY $08F5, print_at_bc
        ENTRY $094B, print_code
        ENTRY $0975, spell_token
        ENTRY $099E, open_gap_entry
        ENTRY $09D8, find_line
        ENTRY $09F2, measure_entry
        PROVIDED $0A2A                  ; CLS
        ld b,ROWS
        ENTRY $0A2C, clear_rows
        ENTRY $0A5D, close_range
        ENTRY $0A60, close_gap
        ENTRY $0A98, print_bc
        ENTRY $0B6B, print_text
        ENTRY $0BB2, plot_point
        ENTRY $0BF5, pop_x_and_y
        ENTRY $0C0E, scroll
        ENTRY $0D92, number_argument
        ENTRY $0E86, go_to_place
        ENTRY $0EA7, pop_word
        ENTRY $0EC5, need_room
        ENTRY $0F23, go_fast
        ENTRY $0F2B, go_slow
        ENTRY $0F35, pause_for
        ENTRY $0F46, test_break
        ENTRY $0F55, expression_entry
        ENTRY $12C3, push_value
        ENTRY $1305, multiply_hl_de
        ENTRY $13F8, pop_value
        ENTRY $149A, remove_all_variables
        ENTRY $14D9, read_number
        ENTRY $151D, push_a
        ENTRY USR_RETURN, push_bc
        ENTRY $158A, pop_rounded
        ENTRY $15CD, pop_rounded_byte
        ENTRY $15DB, print_number
