; DEF FN and FN. Each parameter's name in a DEF FN is followed by a hidden
; number, which holds the argument during a call. DEFADD points at the parameters
; of the call in progress. Each routine here spoils all registers.

; Reads a function's or a parameter's name: a letter, and perhaps a dollar sign.
; Out: C = its kind and letter; NUMERIC is set by it. Spoils: only AF and HL.
read_short_name:
        rst RST_CHAR
        call is_letter
        jp nc,nonsense
        and LETTER_BITS
        or KIND_NUMBER
        ld c,a
        call now_numeric
        rst RST_NEXT
        cp CH_DOLLAR
        ret nz
        res 5,c
        rst RST_NEXT
        jp now_string

; DEF FN, which does nothing when it is run.
def_fn_statement:
        bit RUNNING,(iy+FLAGS-BASE)
        jp nz,skip_statement
        call read_short_name
        push bc
        EXPECT CH_OPEN
        cp CH_CLOSE
        jr z,_body
_parameter:
        call read_short_name
        call push_zero
        call hide_number
        rst RST_CHAR
        cp CH_COMMA
        jr nz,_body
        rst RST_NEXT
        jr _parameter
_body:  EXPECT CH_CLOSE
        EXPECT CH_EQUALS
        pop bc
        bit 5,c
        jp nz,number_argument
        jp string_argument

; FN, as an operand.
fn_operand:
        call need_depth
        rst RST_NEXT
        call read_short_name
        push bc
        EXPECT CH_OPEN
        bit RUNNING,(iy+FLAGS-BASE)
        jr nz,_run
        cp CH_CLOSE
        jr z,_checked
_check: call expression
        rst RST_CHAR
        cp CH_COMMA
        jr nz,_checked
        rst RST_NEXT
        jr _check
_checked:
        EXPECT CH_CLOSE
        jr _typed
_run:   pop bc
        push bc
        push hl
        call find_definition
        ex (sp),hl
        call char_at
        pop de
        push de
        call bind_arguments
        EXPECT CH_CLOSE
        ex (sp),hl                      ; where the call ends, for the parameters
        push de
        ld de,(DEFADD)
        ld (DEFADD),hl
        pop hl
        push de
        call char_after
        rst RST_NEXT                    ; past the equals sign
        call expression
        pop hl
        ld (DEFADD),hl
        pop hl
        ld (CH_ADD),hl
_typed: pop bc
        bit 5,c
        jp nz,now_numeric
        jp slices

; Evaluates the arguments, and only then stores them, so that one of them may
; call the same function.
; In: DE = the first parameter, A = the first character of the arguments.
; Out: DE = the bracket that closes the parameters.
bind_arguments:
        ld b,a
        ld a,(de)
        cp CH_CLOSE
        jr nz,_next
        cp b
        ret z
        jr bad_parameter
_next:  ex de,hl
        call read_parameter
        push hl
        push bc
        call expression
        pop bc
        ld a,(FLAGS)
        rrca                            ; NUMERIC to the bit that KIND_NUMBER adds
        xor c
        and KIND_NUMBER-KIND_STRING
        jr nz,bad_parameter
        rst RST_CHAR
        pop hl
        push hl
        ld de,VALUE_SIZE
        add hl,de
        ex de,hl
        ld b,a
        ld a,(de)
        cp b
        jr nz,bad_parameter
        cp CH_COMMA
        jr nz,_store
        rst RST_NEXT
        inc de
        call _next
_store: ex de,hl
        ex (sp),hl
        ex de,hl
        call pop_to
        pop de
        ret

bad_parameter:
        FAIL R_BAD_PARAMETER

; In: HL = a parameter's name, or spaces before it.
; Out: C = its kind and letter, HL = its value. Spoils: only AF.
read_parameter:
        ld a,(hl)
        inc hl
        call is_letter
        jr nc,read_parameter
        and LETTER_BITS
        or KIND_NUMBER
        ld c,a
_rest:  ld a,(hl)
        inc hl
        cp NUMBER_MARK
        ret z
        cp CH_DOLLAR
        jr nz,_rest
        res 5,c
        jr _rest

; Looks for a name among the parameters of the call in progress.
; In: C = its kind and letter. Out: carry clear and HL = its value, if it is
; there. Spoils: only A and B.
find_parameter:
        ld hl,(DEFADD)
        ld a,h
        sub 1
        ret c
        ld b,c
        ld a,(hl)
_next:  cp CH_CLOSE
        scf
        jr z,_done
        call read_parameter
        ld a,c
        cp b
        jr z,_done
        REPT VALUE_SIZE
        inc hl
        ENDM
        ld a,(hl)
        jr _next
_done:  ld c,b
        ret

; In: C = a function's kind and letter. Out: HL = its first parameter.
find_definition:
        ld hl,(PROG)
        dec hl
_next:  push bc
        ld e,T_DEF_FN
        call find_statement
        jr nc,_none
        call read_short_name
        ld a,c
        pop bc
        cp c
        jr z,_found
        push bc
        call skip_statement
        pop bc
        jr _next
_found: rst RST_NEXT
        ret
_none:  FAIL R_FN_WITHOUT_DEF
