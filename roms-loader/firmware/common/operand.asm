; What an expression's operators stand between.

; Reads a variable, a number, a string, a bracket or a function.
; Stack: -> its value. Spoils: all.
operand:
        rst RST_CHAR
        call is_letter
        jp c,variable_value
        call is_digit
        jp c,number_operand
        cp T_CODE
        jr c,_other
        cp T_NOT
        jr c,function_operand
_other: ld hl,operand_kinds
        call find_case
        jp nc,nonsense
        jp (hl)

operand_kinds:
        CASE CH_OPEN,   bracket_operand
        CASE CH_QUOTE,  string_operand
        CASE CH_MINUS,  minus_operand
        CASE CH_POINT,  number_operand
        CASE T_NOT,     not_operand
        CASE T_RND,     rnd_operand
        CASE T_INKEY,   inkey_operand
        CASE T_PI,      pi_operand
        MACHINE_OPERANDS
        db TABLE_END

; The functions' tokens are in the same order as their calculator codes.
function_operand:
        sub T_CODE-C_CODE
        cp C_LEN+1
        jr nc,_number
        or 1 << TAKES_STRING
_number:
        cp C_STR
        jr z,_gives_string
        cp C_CHR
        jr nz,function_call
_gives_string:
        or 1 << GIVES_STRING
; In: A = the function's code and types.
function_call:
        ld b,PRIORITY_FUNCTION
        ld c,a
        jr prefix_operator

; NOT
not_operand:
        ld bc,PRIORITY_NOT << 8 | C_NOT
        jr prefix_operator

; A minus sign before an operand.
minus_operand:
        ld bc,PRIORITY_MINUS << 8 | C_NEGATE
; In: B = its priority, C = its code and types.
prefix_operator:
        push bc
        call nested_expression
        pop bc
        IF TS2068
        ld a,c
        cp C_USR
        jr nz,_apply
        bit NUMERIC,(iy+FLAGS-BASE)
        jr nz,_apply
        ld c,C_USR_STRING | 1 << TAKES_STRING
        ENDIF
_apply: jp apply

; An expression in brackets, which may be sliced if it is a string.
bracket_operand:
        ld b,PRIORITY_NONE
        call nested_expression
        EXPECT CH_CLOSE
        bit NUMERIC,(iy+FLAGS-BASE)
        ret nz
        jp slices

; Steps over a character and reads as expression_above does, if there is room
; to go deeper.
nested_expression:
        call need_depth
        rst RST_NEXT
        jp expression_above

; RND
rnd_operand:
        call lone_number
        jp random_number

; PI
pi_operand:
        call lone_number
        jp push_pi

; Steps over a numeric function that has no argument. Returns only if running.
lone_number:
        rst RST_NEXT
        call now_numeric
        jp when_running
