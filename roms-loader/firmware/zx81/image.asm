; The free ZX81 firmware: a 16K image.
;
;       $0000   restarts, interrupts, the picture and the known entry points
;       $1600   the profile, and the ZX81's devices
;       $1E00   the font
;       $2000   BASIC, in place of the echo of an 8K ROM

        INCLUDE "common/definitions.asm"
        INCLUDE "common/macros.asm"
        INCLUDE "zx81/system.asm"
        INCLUDE "zx81/characters.asm"
        INCLUDE "zx81/timings.asm"

        INCLUDE "common/profile.asm"

        org 0
        PROVIDED 0
        out (PORT_NMI_OFF),a
        jp power_on
        ENTRY RST_REPORT, raise
        ENTRY RST_PRINT, print_char
        ENTRY RST_CHAR, current_char
        ENTRY RST_NEXT, next_char
        ENTRY RST_CALCULATE, calculate
        ENTRY RST_RESERVE, reserve
        INCLUDE "zx81/interrupts.asm"
        INCLUDE "zx81/key_codes.asm"
        ENTRY $0207, restore_mode
        INCLUDE "zx81/picture.asm"
        INCLUDE "zx81/entries.asm"

        PASS_PROFILE
        INCLUDE "zx81/start.asm"
        INCLUDE "zx81/keywords.asm"
        INCLUDE "zx81/keyboard.asm"
        INCLUDE "zx81/modes.asm"
        INCLUDE "zx81/tape.asm"
        INCLUDE "zx81/printer.asm"
        INCLUDE "common/stylus.asm"

        INCLUDE "zx81/font.asm"

        INCLUDE "zx81/commands.asm"
        INCLUDE "zx81/editor.asm"
        INCLUDE "zx81/edit_line.asm"
        INCLUDE "zx81/listing.asm"
        INCLUDE "zx81/run.asm"
        INCLUDE "zx81/input.asm"
        INCLUDE "zx81/screen.asm"
        INCLUDE "zx81/print.asm"
        INCLUDE "zx81/plot.asm"
        INCLUDE "zx81/nine_digits.asm"

        INCLUDE "common/scanner.asm"
        INCLUDE "common/errors.asm"
        INCLUDE "common/pace.asm"
        INCLUDE "common/bytes.asm"
        INCLUDE "common/memory.asm"
        INCLUDE "common/program.asm"
        INCLUDE "common/words.asm"
        INCLUDE "common/adapters.asm"
        INCLUDE "common/listing.asm"
        INCLUDE "common/editing.asm"

        INCLUDE "common/operations.asm"
        INCLUDE "common/calculator.asm"
        INCLUDE "common/stack.asm"
        INCLUDE "common/float.asm"
        INCLUDE "common/add.asm"
        INCLUDE "common/multiply.asm"
        INCLUDE "common/integers.asm"
        INCLUDE "common/logic.asm"
        INCLUDE "common/polynomial.asm"
        INCLUDE "common/trigonometry.asm"
        INCLUDE "common/powers.asm"
        INCLUDE "common/strings.asm"
        INCLUDE "common/functions.asm"
        INCLUDE "common/read_number.asm"
        INCLUDE "common/decimal.asm"
        INCLUDE "common/format_number.asm"

        INCLUDE "common/expression.asm"
        INCLUDE "common/operand.asm"
        INCLUDE "common/literals.asm"
        INCLUDE "common/arguments.asm"
        INCLUDE "common/variables.asm"
        INCLUDE "common/references.asm"
        INCLUDE "common/slices.asm"

        INCLUDE "common/statements.asm"
        INCLUDE "common/assignment.asm"
        INCLUDE "common/dim.asm"
        INCLUDE "common/loops.asm"
        INCLUDE "common/print_statement.asm"

        FIXED $4000
