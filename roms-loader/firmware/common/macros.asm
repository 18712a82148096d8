; Macros that every image uses. This file emits no code.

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

; Spends some hundreds of T-states, so that BASIC keeps the original's pace.
MACRO PACE, hundreds
        IF hundreds > 1
        call pace
        dw (hundreds - 1) * 4
        ENDIF
ENDM

; A row of a table for `find_case`.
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
MACRO FIXED, address
        IF $ > address
        .ERROR The code above runs into a fixed address
        ENDIF
        ds address - $, FILLER
ENDM

; An address that machine code may call. It is added to the profile.
MACRO PROVIDED, address
        FIXED address
        org next_profile_row
        CASE ENTRY_HOOK, address
        db TABLE_END
next_profile_row defl $ - 1
        IF $ > PROFILE + PROFILE_SIZE
        .ERROR The profile is full
        ENDIF
        org address
ENDM

; The same, for one that only leads to one of our routines.
MACRO ENTRY, address, routine
        PROVIDED address
        jp routine
ENDM

; Leaves the profile, which is already in place, as it is.
MACRO PASS_PROFILE
        FIXED PROFILE
        org PROFILE + PROFILE_SIZE
ENDM
