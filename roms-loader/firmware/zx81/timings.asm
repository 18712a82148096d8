; How long the ZX81 image waits, in hundreds of T-states, to keep the original's
; pace (common/pace.asm). This file emits no code.

PACE_LINE        equ 2
PACE_FOR         equ 30
PACE_NEXT        equ 50
PACE_SQR         equ 2500
PACE_LN          equ 900
PACE_WHOLE_POWER equ 2500
PACE_RND         equ 300
PACE_INKEY       equ 10
PACE_NUMBER      equ 2100
PACE_CLEAR_ROW   equ 70
