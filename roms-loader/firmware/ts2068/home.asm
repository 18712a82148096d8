; The free TS2068 firmware's HOME ROM: 16K.
;
; Machine code calls the addresses below, so the files are fitted between them.
; Their order means nothing else. When one outgrows its gap, move it to another.

        INCLUDE "common/definitions.asm"
        INCLUDE "common/macros.asm"
        INCLUDE "ts2068/system.asm"
        INCLUDE "ts2068/characters.asm"
        INCLUDE "ts2068/timings.asm"

        INCLUDE "common/profile.asm"

        org 0
        PROVIDED 0
        di
        jp power_on
        ENTRY RST_REPORT, raise
        ENTRY RST_PRINT, print_char
        ENTRY RST_CHAR, current_char
        ENTRY RST_NEXT, next_char
        ENTRY RST_CALCULATE, calculate
        ENTRY RST_RESERVE, reserve
        ENTRY $0038, interrupt
        FIXED $0066                     ; nothing on the board raises NMI
        ret
        INCLUDE "common/functions.asm"
        INCLUDE "ts2068/channels.asm"
        INCLUDE "ts2068/input.asm"
        ENTRY $02B0, scan_keyboard
        ENTRY $02E1, note_key
        INCLUDE "common/print_statement.asm"
        ENTRY $035C, key_cap_entry
        INCLUDE "common/literals.asm"
        ENTRY $03F3, beeper
        ENTRY $0436, beep_stacked
        INCLUDE "common/logic.asm"
        INCLUDE "common/pace.asm"
        ENTRY $0500, output
        INCLUDE "ts2068/adapters.asm"
        INCLUDE "ts2068/search.asm"
        ENTRY $05B2, print_at_bc
        INCLUDE "ts2068/def_fn.asm"
        ENTRY $0710, paint_cell
        ENTRY $073F, print_message
        INCLUDE "ts2068/commands.asm"
        ENTRY $0888, use_permanent_colours
        ENTRY $08A6, clear_screen
        ENTRY $08A9, clear_lower_screen
        INCLUDE "common/stylus.asm"
        ENTRY $08EA, clear_and_select
        INCLUDE "common/adapters.asm"
        ENTRY $0914, set_position
        ENTRY $0939, scroll_screen
        INCLUDE "common/operand.asm"
        ENTRY $0A02, copy_screen
        ENTRY $0A23, print_buffer
        ENTRY $0A4A, print_dot_row
        INCLUDE "common/trigonometry.asm"
        INCLUDE "ts2068/keywords.asm"
        ENTRY $0D1D, erase_everything
        INCLUDE "common/multiply.asm"
        INCLUDE "common/slices.asm"
        INCLUDE "ts2068/edit_line.asm"
        INCLUDE "ts2068/keyboard.asm"
        INCLUDE "ts2068/small_integers.asm"
        INCLUDE "ts2068/statements.asm"
        ENTRY $11CF, wait_for_key
        ENTRY $11E1, read_channel
        ENTRY $11ED, print_char
        ENTRY $1230, select_stream
        ENTRY $1264, call_hl
        INCLUDE "ts2068/print.asm"
        ENTRY $12BB, open_gap_entry
        INCLUDE "ts2068/editor.asm"
        INCLUDE "ts2068/position.asm"
        INCLUDE "ts2068/run.asm"
        ENTRY $1601, spectrum_select_entry
        INCLUDE "common/decimal.asm"
        ENTRY $16D6, find_line
        INCLUDE "common/errors.asm"
        ENTRY $1720, measure_entry
        ENTRY $174D, close_range
        ENTRY $1750, close_gap
        INCLUDE "common/polynomial.asm"
        ENTRY $1788, print_bc
        INCLUDE "common/assignment.asm"
        INCLUDE "common/calculator.asm"
        INCLUDE "common/integers.asm"
        INCLUDE "common/references.asm"
        INCLUDE "ts2068/dispatcher.asm"
        ENTRY $1BE5, number_argument
        ENTRY $1BEF, string_argument
        ENTRY $1C18, keep_colours
        INCLUDE "ts2068/listing.asm"
        INCLUDE "ts2068/sound.asm"
        INCLUDE "ts2068/statement_table.asm"
        ENTRY $1F1E, pop_byte
        ENTRY $1F23, pop_word
        INCLUDE "common/add.asm"
        ENTRY $1FBB, need_room
        INCLUDE "common/words.asm"
        ENTRY $2009, test_break
        ENTRY $2013, test_break
        INCLUDE "common/powers.asm"
        INCLUDE "ts2068/data.asm"
        ENTRY $21DB, print_text
        INCLUDE "ts2068/reports.asm"
        ENTRY $23BB, set_colour
        INCLUDE "ts2068/banks.asm"
        ENTRY $2441, set_border
        ENTRY $2445, set_border
        INCLUDE "ts2068/scrolling.asm"
        ENTRY $2603, dot_address
        ENTRY $2635, plot_stacked
        ENTRY $263E, plot_point
        ENTRY $2660, pop_x_and_y
        INCLUDE "ts2068/curves.asm"
        ENTRY $2810, draw_stacked
        ENTRY $2813, draw_line
        INCLUDE "common/editing.asm"
        ENTRY $2854, expression_entry
        INCLUDE "common/bytes.asm"
        INCLUDE "common/float.asm"
        INCLUDE "common/listing.asm"
        INCLUDE "common/read_number.asm"
        INCLUDE "common/variables.asm"
        INCLUDE "ts2068/colours.asm"
        INCLUDE "ts2068/glyphs.asm"
        INCLUDE "ts2068/key_input.asm"
        INCLUDE "ts2068/output.asm"
        ENTRY $2E70, push_string
        ENTRY $2E74, push_value
        INCLUDE "ts2068/operands.asm"
        ENTRY $2FAF, pop_value
        INCLUDE "ts2068/key_codes.asm"
        ENTRY $30E6, push_a
        ENTRY $30E9, push_bc
        INCLUDE "ts2068/printer.asm"
        ENTRY $3160, pop_rounded
        ENTRY $3193, pop_rounded_byte
        ENTRY $31A1, print_number
        INCLUDE "common/operations.asm"
        INCLUDE "common/arguments.asm"
        INCLUDE "common/dim.asm"
        INCLUDE "common/expression.asm"
        INCLUDE "common/format_number.asm"
        INCLUDE "common/loops.asm"
        INCLUDE "common/memory.asm"
        INCLUDE "common/program.asm"
        INCLUDE "common/scanner.asm"
        INCLUDE "common/stack.asm"
        INCLUDE "common/statements.asm"
        INCLUDE "common/strings.asm"
        INCLUDE "ts2068/colour_statements.asm"
        INCLUDE "ts2068/plot.asm"

        PASS_PROFILE
        INCLUDE "common/font.asm"
        INCLUDE "ts2068/font.asm"
