; The TS2068's character codes and tokens. This file emits no code.

CH_TABULATE     equ $06                 ; what PRINT's comma sends
CH_LEFT         equ $08
CH_RIGHT        equ $09
CH_NEWLINE      equ $0D
NUMBER_MARK     equ $0E
CH_INK          equ $10                 ; these six take one operand
CH_PAPER        equ $11
CH_FLASH        equ $12
CH_BRIGHT       equ $13
CH_INVERSE      equ $14
CH_OVER         equ $15
CH_AT           equ $16                 ; and these take two
CH_TAB          equ $17

KEY_CAPS_LOCK   equ $06
KEY_EDIT        equ $07
KEY_LEFT        equ $08
KEY_RIGHT       equ $09
KEY_DOWN        equ $0A
KEY_UP          equ $0B
KEY_DELETE      equ $0C
KEY_EXTEND      equ $0E
KEY_GRAPHICS    equ $0F

CH_SPACE        equ ' '
CH_QUOTE        equ $22
CH_DOLLAR       equ '$'
CH_APOSTROPHE   equ $27
CH_OPEN         equ '('
CH_CLOSE        equ ')'
CH_STAR         equ '*'
CH_PLUS         equ '+'
CH_COMMA        equ ','
CH_MINUS        equ '-'
CH_POINT        equ '.'
CH_SLASH        equ '/'
CH_0            equ '0'
CH_COLON        equ ':'
CH_SEMICOLON    equ $3B
CH_LESS         equ '<'
CH_EQUALS       equ '='
CH_GREATER      equ '>'
CH_QUESTION     equ '?'
CH_A            equ 'A'
CH_BACKSLASH    equ $5C
CH_POUND        equ $60
CH_COPYRIGHT    equ $7F
FIRST_BLOCK     equ $80
FIRST_UDG       equ $90
UDG_COUNT       equ 21
LOWER_CASE      equ $20

T_POWER         equ '^'

; Timex's own keywords borrow the codes of characters.
T_DELETE        equ $0C
T_ON_ERR        equ $7B
T_STICK         equ $7C
T_SOUND         equ $7D
T_FREE          equ $7E
T_RESET         equ $7F

T_RND           equ $A5
T_INKEY         equ $A6
T_PI            equ $A7

token   defl $A8
        TOKENS T_FN, T_POINT, T_SCREEN, T_ATTR, T_AT, T_TAB, T_VAL_STRING, T_CODE
        TOKENS T_VAL, T_LEN, T_SIN, T_COS, T_TAN, T_ASN, T_ACS, T_ATN
        TOKENS T_LN, T_EXP, T_INT, T_SQR, T_SGN, T_ABS, T_PEEK, T_IN
        TOKENS T_USR, T_STR, T_CHR, T_NOT, T_BIN, T_OR, T_AND, T_AT_MOST
        TOKENS T_AT_LEAST, T_UNEQUAL, T_LINE, T_THEN, T_TO, T_STEP, T_DEF_FN, T_CAT
        TOKENS T_FORMAT, T_MOVE, T_ERASE, T_OPEN, T_CLOSE, T_MERGE, T_VERIFY, T_BEEP
        TOKENS T_CIRCLE, T_INK, T_PAPER, T_FLASH, T_BRIGHT, T_INVERSE, T_OVER, T_OUT
        TOKENS T_LPRINT, T_LLIST, T_STOP, T_READ, T_DATA, T_RESTORE, T_NEW, T_BORDER
        TOKENS T_CONTINUE, T_DIM, T_REM, T_FOR, T_GOTO, T_GOSUB, T_INPUT, T_LOAD
        TOKENS T_LIST, T_LET, T_PAUSE, T_NEXT, T_POKE, T_PRINT, T_PLOT, T_RUN
        TOKENS T_SAVE, T_RANDOMIZE, T_IF, T_CLS, T_DRAW, T_CLEAR, T_RETURN, T_COPY
