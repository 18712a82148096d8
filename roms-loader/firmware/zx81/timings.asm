; How long the ZX81 image waits, to keep the original's pace (common/pace.asm).

PACE_LINE       equ 0
PACE_LINE_SEARCH equ 0
PACE_JUMP       equ 0
PACE_FOR        equ 0
PACE_NEXT       equ 0
PACE_SUBSCRIPT  equ 0
PACE_SLICE      equ 0
PACE_RND        equ 0
PACE_INKEY      equ 0
PACE_NUMBER     equ 0
PACE_CHARACTER  equ 0
PACE_MOVE       equ 0
PACE_CLEAR_ROW  equ 0
PACE_SCROLL     equ 0

operation_delays:
        ds 48, 0
