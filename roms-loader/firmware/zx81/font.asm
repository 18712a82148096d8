; The ZX81's 64 characters: its graphics, and those that both machines have.

; A character of quarters, from its upper and its lower rows of dots.
MACRO BLOCK, upper, lower
        ds 4, upper
        ds 4, lower
ENDM

MACRO GREY_HALF
        db %01010101, %10101010, %01010101, %10101010
ENDM

        FIXED FONT
        BLOCK $00, $00
        BLOCK $F0, $00
        BLOCK $0F, $00
        BLOCK $FF, $00
        BLOCK $00, $F0
        BLOCK $F0, $F0
        BLOCK $0F, $F0
        BLOCK $FF, $F0
        GREY_HALF
        GREY_HALF
        ds 4, 0
        GREY_HALF
        GREY_HALF
        ds 4, 0

        INCLUDE "common/font.asm"
        org FONT + 64*8
