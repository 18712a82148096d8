; The addresses that machine code calls, in order. Each leads to a routine with
; the same inputs and results as the original's. The picture's entries are in
; picture.asm.

        ENTRY $02BB, scan_keyboard
        ENTRY $02E7, go_fast_for_now
        ENTRY $03C3, erase_everything
        ENTRY $07BD, decode_key
        ENTRY $0808, print_char
        ENTRY $0869, copy_screen
        ENTRY $08F5, print_at_bc
        ENTRY $099E, open_gap_entry
        ENTRY $09D8, find_line
        ENTRY $0A2A, clear_screen
        ENTRY $0A60, close_gap
        ENTRY $0A98, print_bc
        ENTRY $0B6B, print_text
        ENTRY $0BB2, plot_point
        ENTRY $0C0E, scroll
        ENTRY $0EA7, pop_word
        ENTRY $0F23, go_fast
        ENTRY $0F2B, go_slow
        ENTRY $0F46, test_break
        ENTRY $151D, push_a
USR_RETURN equ $1520
        ENTRY $1520, push_bc
        ENTRY $158A, pop_rounded
        ENTRY $15CD, pop_rounded_byte
        ENTRY $15DB, print_number
