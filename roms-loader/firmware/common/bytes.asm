; Small jobs on bytes and words.

; LDIR, but BC may be 0.
; Spoils: AF.
copy_bytes:
        ld a,b
        or c
        ret z
        ldir
        ret

; Copies BC bytes from HL to DE, which may overlap; BC may be 0.
; Out: DE = the byte after the copy. Spoils: AF, BC, HL.
move_bytes:
        call compare_hl_de
        jr nc,copy_bytes
        add hl,bc
        ex de,hl
        add hl,bc
        push hl
        ex de,hl
        dec hl
        dec de
        ld a,b
        or c
        jr z,_done
        lddr
_done:  pop de
        ret

; Stores A in BC bytes from HL; BC may be 0.
; Out: HL = the byte after them. Spoils: AF, BC, DE.
fill_bytes:
        ld e,a
        ld a,b
        or c
        ret z
        ld (hl),e
        ld d,h
        ld e,l
        inc de
        dec bc
        call copy_bytes
        inc hl
        ret

; Out: BC = -BC. Spoils: AF.
negate_bc:
        xor a
        sub c
        ld c,a
        sbc a,a
        sub b
        ld b,a
        ret

; Out: the flags of HL - DE.
compare_hl_de:
        or a
        sbc hl,de
        add hl,de
        ret

; Out: HL = HL * DE, and carry set if that does not fit. Spoils: A.
multiply_hl_de:
        push bc
        ld a,h
        ld c,l
        ld hl,0
        ld b,16
        or a
        jr nz,_bit
        ld a,c                          ; most multipliers are one byte
        ld b,8
_bit:   add hl,hl
        jr c,_done
        rl c
        rla
        jr nc,_zero
        add hl,de
        jr c,_done
_zero:  djnz _bit
_done:  pop bc
        ret
