; How long the TS2068 image waits, in hundreds of T-states, to keep the original's
; pace (common/pace.asm). This file emits no code.

PACE_STATEMENT   equ 8
PACE_SEARCH      equ 2
PACE_FOR         equ 40
PACE_NEXT        equ 50
PACE_SQR         equ 2900
PACE_LN          equ 900
PACE_WHOLE_POWER equ 3200
PACE_RND         equ 380
PACE_INKEY       equ 10
PACE_NUMBER      equ 90
PACE_MOVE        equ 15
