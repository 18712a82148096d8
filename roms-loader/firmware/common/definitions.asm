; Names and macros that both images use. This file emits no code.
;
; Conventions, everywhere in the firmware:
;
; - A routine's header gives its inputs (In), its results (Out) and the other
;   registers that it changes (Spoils). "All" means AF, BC, DE and HL, and the
;   alternate BC, DE and HL.
; - "Stack: x y -> z" describes the calculator stack, with its top at the right.
; - IY always holds BASE. The core never touches IX, AF' or I, which belong to
;   the ZX81's display.
; - A label that starts with _ is local to the routine that it stands in.

; The restarts, which machine code uses as well.
RST_REPORT      equ $08
RST_PRINT       equ $10
RST_CHAR        equ $18
RST_NEXT        equ $20
RST_CALCULATE   equ $28
RST_RESERVE     equ $30

; Reports that mean the same on both machines.
R_OK                    equ 0
R_NEXT_WITHOUT_FOR      equ 1
R_NO_VARIABLE           equ 2
R_SUBSCRIPT             equ 3
R_NO_MEMORY             equ 4
R_OFF_SCREEN            equ 5
R_OVERFLOW              equ 6
R_RETURN_WITHOUT_GOSUB  equ 7
R_END_OF_FILE           equ 8
R_STOP                  equ 9
R_BAD_ARGUMENT          equ 10
R_OUT_OF_RANGE          equ 11
R_NONSENSE              equ 12
R_BREAK                 equ 13
R_BAD_NAME              equ 15
NO_REPORT               equ $FF         ; ERR_NR holds the report less one

; Bits of FLAGS.
AFTER_SPACE     equ 0                   ; a keyword needs no space before it
TO_PRINTER      equ 1
NUMERIC         equ 6                   ; the last value was a number, not a string
RUNNING         equ 7                   ; clear while a line is only being checked

; Bits of FLAGX.
WHOLE_STRING    equ 0                   ; the target is a string that may change length
NEW_VARIABLE    equ 1                   ; the target does not exist yet
IN_INPUT        equ 5
INPUT_NUMERIC   equ 6

; A value is five bytes. A number is an exponent and a 32-bit mantissa, high
; byte first, whose top bit is replaced by the sign. A string is a spare byte,
; an address and a length.
VALUE_SIZE      equ 5
EXPONENT_BIAS   equ $80
SIGN_BIT        equ 7

; A program line is its number (high byte first), its length and its text.
LINE_HEADER     equ 4
LAST_LINE       equ 9999
NOT_A_LINE      equ $40                 ; what follows the program starts with this or more
DIRECT_COMMAND  equ -2                  ; PPC while a command runs

; A variable's first byte is its kind and its letter.
LETTER_BITS     equ %00011111
KIND_ARRAY      equ %00000000           ; stored with KIND_VARIANT
KIND_LONG_NAME  equ %00100000           ; stored with KIND_VARIANT
KIND_STRING     equ %01000000           ; with KIND_VARIANT, a character array
KIND_NUMBER     equ %01100000           ; with KIND_VARIANT, a FOR variable
KIND_VARIANT    equ %10000000
END_MARK        equ $80                 ; closes the variables
LAST_CHARACTER  equ $80                 ; added to the last character of a name or a word

GOSUB_FLOOR     equ $3E                 ; as a line number's high byte: no GOSUB is open

; Stops with a report.
MACRO FAIL, report
        rst RST_REPORT
        db (report - 1) & $FF
ENDM

; Steps over the given character, or stops with report C.
; Out: A = the character after it. Spoils: F, HL.
MACRO EXPECT, character
        call expect
        db character
ENDM

; Spends about this many T-states, so that BASIC keeps the original's pace.
PACE_UNIT       equ 128
MACRO PACE, t_states
        IF t_states >= PACE_UNIT
        call pace
        db t_states / PACE_UNIT
        ENDIF
ENDM

; A row of a table for `find_case`. TABLE_END closes the table.
TABLE_END       equ 0
MACRO CASE, character, routine
        db character
        dw routine
ENDM

; Names the eight codes from `token` up.
MACRO TOKENS, t0, t1, t2, t3, t4, t5, t6, t7
t0      equ token
t1      equ token + 1
t2      equ token + 2
t3      equ token + 3
t4      equ token + 4
t5      equ token + 5
t6      equ token + 6
t7      equ token + 7
token   defl token + 8
ENDM

; A keyword or a message. The last character stands apart, to be marked.
MACRO WORD, text, final
        db text, final + LAST_CHARACTER
ENDM

; Moves on to an address that programs know, which must not have been passed.
FILLER          equ $FF
MACRO FIXED, address
        IF $ > address
        .ERROR The code above runs into a fixed address
        ENDIF
        ds address - $, FILLER
ENDM

; A known entry point that leads to one of our routines.
MACRO ENTRY, address, routine
        FIXED address
        jp routine
ENDM
