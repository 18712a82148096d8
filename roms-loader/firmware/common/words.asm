; Prints line numbers, and words from a table.

; Prints BC, which is at most 9999.
; Spoils: AF, BC, DE, HL.
print_bc:
        ld h,b
        ld l,c
        ld e,NO_PADDING
        jr print_four_digits

NO_PADDING      equ $FF

; Prints HL, which is at most 9999, in four columns.
; Spoils: AF, BC, DE, HL.
print_line_number:
        ld e,CH_SPACE
; In: HL = the number, E = what to print for a leading zero.
print_four_digits:
        ld bc,-1000
        call print_digit_of
        ld bc,-100
        call print_digit_of
        ld bc,-10
        call print_digit_of
        ld a,l
        jr print_digit

; Prints one digit of HL, and leaves the rest there.
; In: BC = minus the digit's worth, E = what to print for a leading zero.
print_digit_of:
        xor a
_count: inc a
        add hl,bc
        jr c,_count
        sbc hl,bc
        dec a
        jr nz,print_digit
        ld a,e
        cp NO_PADDING
        ret z
        rst RST_PRINT
        ret

; Prints the digit in A. Out: E = CH_0, since no later zero is a leading one.
print_digit:
        ld e,CH_0
        add a,e
        rst RST_PRINT
        ret

; In: HL = a table of WORDs, A = an index. Out: HL = that word. Spoils: AF.
find_word:
        or a
        ret z
_skip:  bit 7,(hl)
        inc hl
        jr z,_skip
        dec a
        jr find_word
