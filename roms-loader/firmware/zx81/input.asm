; INPUT. The answer is an expression, so a string's is typed between quotes.

; Spoils: all.
input_statement:
        call read_target
        call when_running
        ld a,(PPC+1)
        cp NOT_A_LINE
        jr nc,_direct                   ; the command lies where the answer would go
        ld hl,(S_POSN)
        push hl
        ld a,(FLAGS)
        and 1 << NUMERIC
        or 1 << IN_INPUT
        ld hl,FLAGX
        res INPUT_NUMERIC,(hl)
        or (hl)
        ld (hl),a
        call new_edit_line
        bit NUMERIC,(iy+FLAGS-BASE)
        jr nz,_edit
        ld a,CH_QUOTE
        call insert_code
        ld a,CH_QUOTE
        call insert_code
        call cursor_left
_edit:  call edit
        res IN_INPUT,(iy+FLAGX-BASE)
        call clear_lower_screen
        pop hl
        ld a,ROWS
        sub h
        ld b,a
        ld a,COLUMNS+1
        sub l
        ld c,a
        call locate
        ld hl,(E_LINE)
        call char_at
        cp T_STOP
        jr z,_stop
        call run_expression
        jp assign
_direct:
        FAIL R_END_OF_FILE
_stop:  FAIL R_BREAK

; Checks the edit line as an answer: STOP, or an expression of the right type.
; Spoils: all.
check_answer:
        ld hl,(E_LINE)
        call char_at
        cp T_STOP
        ret z
        ld a,(FLAGX)                    ; INPUT_NUMERIC and NUMERIC are the same bit
        jp check_expression
