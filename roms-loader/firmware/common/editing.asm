; What both editors do alike. The machine supplies insert_code and cursor_left.

; Finds the current line, or the next if it has gone, and makes that the current one.
; Out: carry set if there is one; then HL = its text, and BC = its length without
; the NEWLINE. Spoils: A, DE.
current_line_text:
        ld hl,(E_PPC)
        call find_line
        call line_number_at
        ret nc
        ld (E_PPC),de
        inc hl
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        dec bc
        ret

; Starts the answer to a string INPUT: two quotes round the cursor.
; Spoils: all.
insert_quotes:
        ld a,CH_QUOTE
        call insert_code
        ld a,CH_QUOTE
        call insert_code
        jp cursor_left

; Checks the line as an answer to INPUT: STOP, or an expression of the right type.
; Spoils: all.
check_answer:
        ld hl,(WORKSP)
        call char_at
        cp T_STOP
        ret z
        ld a,(FLAGX)                    ; INPUT_NUMERIC and NUMERIC are the same bit
        jp check_expression
