; How long the TS2068 image waits, in hundreds of T-states, to keep the original's
; pace (common/pace.asm). This file emits no code.

PACE_LINE        equ 0
PACE_STATEMENT   equ 0
PACE_JUMP        equ 0
PACE_SEARCH      equ 0
PACE_FOR         equ 0
PACE_NEXT        equ 0
PACE_SQR         equ 2500
PACE_LN          equ 900
PACE_WHOLE_POWER equ 2500
PACE_RND         equ 300
PACE_INKEY       equ 0
PACE_NUMBER      equ 0
PACE_CHARACTER   equ 0
PACE_MOVE        equ 0
PACE_CLEAR       equ 0
PACE_SCROLL      equ 0
PACE_DOT         equ 0
