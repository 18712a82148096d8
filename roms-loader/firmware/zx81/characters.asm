; The ZX81's character codes and tokens. This file emits no code.

CH_SPACE        equ 0
CH_QUOTE        equ 11
CH_POUND        equ 12
CH_DOLLAR       equ 13
CH_COLON        equ 14
CH_QUESTION     equ 15
CH_OPEN         equ 16
CH_CLOSE        equ 17
CH_GREATER      equ 18
CH_LESS         equ 19
CH_EQUALS       equ 20
CH_PLUS         equ 21
CH_MINUS        equ 22
CH_STAR         equ 23
CH_SLASH        equ 24
CH_SEMICOLON    equ 25
CH_COMMA        equ 26
CH_POINT        equ 27
CH_0            equ 28
CH_A            equ 38
LETTER          equ CH_A-'A'            ; LETTER+'K' is the code of K
INVERSE         equ $80
NOT_PRINTABLE   equ 6                   ; the bit that tokens and keys have, and the ULA executes

KEY_UP          equ 112
KEY_DOWN        equ 113
KEY_LEFT        equ 114
KEY_RIGHT       equ 115
KEY_GRAPHICS    equ 116
KEY_EDIT        equ 117
CH_NEWLINE      equ 118                 ; also the Z80's HALT
KEY_RUBOUT      equ 119
KEY_NOTHING     equ 120
KEY_FUNCTION    equ 121
NUMBER_MARK     equ 126
CH_CURSOR       equ 127

T_RND           equ 64
T_INKEY         equ 65
T_PI            equ 66

token   defl 192
        TOKENS T_QUOTES, T_AT, T_TAB, T_UNUSED, T_CODE, T_VAL, T_LEN, T_SIN
        TOKENS T_COS, T_TAN, T_ASN, T_ACS, T_ATN, T_LN, T_EXP, T_INT
        TOKENS T_SQR, T_SGN, T_ABS, T_PEEK, T_USR, T_STR, T_CHR, T_NOT
        TOKENS T_POWER, T_OR, T_AND, T_AT_MOST, T_AT_LEAST, T_UNEQUAL, T_THEN, T_TO
        TOKENS T_STEP, T_LPRINT, T_LLIST, T_STOP, T_SLOW, T_FAST, T_NEW, T_SCROLL
        TOKENS T_CONT, T_DIM, T_REM, T_FOR, T_GOTO, T_GOSUB, T_INPUT, T_LOAD
        TOKENS T_LIST, T_LET, T_PAUSE, T_NEXT, T_POKE, T_PRINT, T_PLOT, T_RUN
        TOKENS T_SAVE, T_RAND, T_IF, T_CLS, T_UNPLOT, T_CLEAR, T_RETURN, T_COPY
