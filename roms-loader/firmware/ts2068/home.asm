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
        INCLUDE "ts2068/printer.asm"
        INCLUDE "ts2068/reports.asm"
        ENTRY $02B0, scan_keyboard
        INCLUDE "ts2068/commands.asm"
        ENTRY $03F3, beeper
        INCLUDE "ts2068/keywords.asm"
        ENTRY $05B2, print_at_bc
        INCLUDE "ts2068/def_fn.asm"
        ENTRY $073F, print_message
        INCLUDE "ts2068/listing.asm"
        ENTRY $08A6, clear_screen
        ENTRY $08A9, clear_lower_screen
        INCLUDE "common/scanner.asm"
        ENTRY $0939, scroll_screen
        INCLUDE "common/dim.asm"
        ENTRY $0A02, copy_screen
        ENTRY $0A23, print_buffer
        ENTRY $0A4A, print_dot_row
        INCLUDE "common/add.asm"
        INCLUDE "ts2068/input.asm"
        INCLUDE "ts2068/statements.asm"
        ENTRY $0D1D, erase_everything
        INCLUDE "common/assignment.asm"
        INCLUDE "common/memory.asm"
        INCLUDE "ts2068/channels.asm"
        INCLUDE "ts2068/colours.asm"
        INCLUDE "ts2068/edit_line.asm"
        ENTRY $11CF, wait_for_key
        INCLUDE "ts2068/print.asm"
        ENTRY $1230, select_stream
        INCLUDE "common/literals.asm"
        ENTRY $12BB, open_gap_entry
        INCLUDE "common/powers.asm"
        INCLUDE "common/stack.asm"
        INCLUDE "ts2068/key_codes.asm"
        INCLUDE "ts2068/run.asm"
        ENTRY $16D6, find_line
        INCLUDE "common/pace.asm"
        INCLUDE "ts2068/data.asm"
        ENTRY $1750, close_gap
        INCLUDE "common/polynomial.asm"
        ENTRY $1788, print_bc
        INCLUDE "common/bytes.asm"
        INCLUDE "common/decimal.asm"
        INCLUDE "common/float.asm"
        INCLUDE "common/listing.asm"
        INCLUDE "common/references.asm"
        INCLUDE "common/trigonometry.asm"
        INCLUDE "ts2068/keyboard.asm"
        INCLUDE "ts2068/output.asm"
        INCLUDE "ts2068/position.asm"
        INCLUDE "ts2068/small_integers.asm"
        ENTRY $1F23, pop_word
        INCLUDE "common/loops.asm"
        ENTRY $2009, test_break
        INCLUDE "ts2068/scrolling.asm"
        ENTRY $21DB, print_text
        INCLUDE "ts2068/banks.asm"
        INCLUDE "ts2068/curves.asm"
        INCLUDE "ts2068/operands.asm"
        INCLUDE "ts2068/sound.asm"
        ENTRY $2603, dot_address
        INCLUDE "common/stylus.asm"
        ENTRY $263E, plot_point
        INCLUDE "common/operations.asm"
        INCLUDE "common/calculator.asm"
        INCLUDE "common/format_number.asm"
        INCLUDE "common/integers.asm"
        INCLUDE "common/logic.asm"
        INCLUDE "common/multiply.asm"
        INCLUDE "common/operand.asm"
        INCLUDE "common/program.asm"
        INCLUDE "common/read_number.asm"
        INCLUDE "common/variables.asm"
        INCLUDE "ts2068/glyphs.asm"
        INCLUDE "ts2068/key_input.asm"
        INCLUDE "ts2068/search.asm"
        INCLUDE "ts2068/statement_table.asm"
        ENTRY $2FAF, pop_value
        INCLUDE "ts2068/editor.asm"
        ENTRY $30E6, push_a
        ENTRY $30E9, push_bc
        INCLUDE "common/slices.asm"
        ENTRY $3160, pop_rounded
        ENTRY $3193, pop_rounded_byte
        ENTRY $31A1, print_number
        INCLUDE "common/arguments.asm"
        INCLUDE "common/errors.asm"
        INCLUDE "common/expression.asm"
        INCLUDE "common/functions.asm"
        INCLUDE "common/print_statement.asm"
        INCLUDE "common/statements.asm"
        INCLUDE "common/strings.asm"
        INCLUDE "common/words.asm"
        INCLUDE "ts2068/colour_statements.asm"
        INCLUDE "ts2068/plot.asm"

        PASS_PROFILE
        INCLUDE "common/font.asm"
        INCLUDE "ts2068/font.asm"
