; The function dispatcher's half in HOME. Its other half, in RAM, is in
; exrom/services.asm.

; Goes to the service whose number is in SERVICE. One that is not here is report J.
; All registers pass to it.
serve:
        push hl
        push af
        ld a,(SERVICE)
        ld hl,services
        call find_case
        jp nc,bad_device
        pop af
        ex (sp),hl
        ret

; By Timex's numbers.
services:
        CASE 25,  note_key
        CASE 26,  beeper
        CASE 27,  beep_stacked
        CASE 28,  copy_screen
        CASE 29,  output
        CASE 30,  print_at_bc
        CASE 31,  paint_cell
        CASE 32,  use_permanent_colours
        CASE 33,  clear_lower_screen
        CASE 34,  clear_and_select
        CASE 35,  print_buffer
        CASE 36,  print_dot_row
        CASE 37,  remove_hidden_numbers
        CASE 38,  erase_everything
        CASE 40,  read_channel
        CASE 41,  select_stream
        CASE 42,  open_gap_entry
        CASE 43,  clear_stack
        CASE 52,  print_flashing
        CASE 53,  find_line
        CASE 55,  measure_entry
        CASE 56,  close_gap
        CASE 57,  print_bc
        CASE 65,  restore_to
        CASE 69,  pop_byte
        CASE 70,  pop_word
        CASE 74,  need_room
        CASE 77,  test_break
        CASE 87,  dot_address
        CASE 88,  plot_stacked
        CASE 89,  plot_point
        CASE 90,  pop_x_and_y
        CASE 93,  draw_stacked
        CASE 94,  expression_entry
        CASE 101, push_string
        CASE 102, push_value
        CASE 104, pop_value
        CASE 107, push_a
        CASE 108, push_bc
        CASE 110, pop_rounded
        CASE 111, pop_rounded_byte
        CASE 112, print_number
        CASE 115, multiply_hl_de
        CASE 133, wait_for_key
        CASE 134, print_char
        CASE 135, print_char
        CASE 136, scan_keyboard
        CASE 137, move_left
        CASE 138, move_right
        CASE 139, new_line
        CASE 140, print_message
        CASE 141, clear_screen
        CASE 142, scroll_screen
        CASE 144, draw_line
        db TABLE_END
