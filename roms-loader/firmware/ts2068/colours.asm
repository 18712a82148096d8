; Colours. ATTR_P and MASK_P hold the permanent ones, and ATTR_T and MASK_T those
; of the statement in hand. A set bit of a mask leaves that bit of a cell as it is.

INK_BITS        equ %00000111
PAPER_BITS      equ %00111000
BRIGHT_BIT      equ %01000000
FLASH_BIT       equ %10000000
LIGHT_COLOURS   equ %00100100           ; green and above, as ink or as paper
TRANSPARENT     equ 8
CONTRAST        equ 9

; Bits of P_FLAG. The bit above each is its permanent twin.
OVER_NOW        equ 0
INVERSE_NOW     equ 2
INK_CONTRASTS   equ 4
PAPER_CONTRASTS equ 6
TEMPORARY_BITS  equ %01010101

; Starts a statement's colours afresh. The lower screen has the border's.
; Spoils: AF, HL.
use_permanent_colours:
        ld hl,(ATTR_P)
        ld a,(P_FLAG)
        rrca
        bit LOWER_SCREEN,(iy+TV_FLAG-BASE)
        jr z,_use
        ld l,(iy+BORDCR-BASE)
        xor a
        ld h,a
_use:   ld (ATTR_T),hl
        ld l,TEMPORARY_BITS
; Copies the bits of A that L picks into P_FLAG.
merge_flags:
        xor (iy+P_FLAG-BASE)
        and l
        xor (iy+P_FLAG-BASE)
        ld (P_FLAG),a
        ret

; Gives a cell the temporary colours.
; In: HL = an address among its dots. Spoils: AF, DE, HL.
paint_cell:
        call attribute_address
        ld de,(ATTR_T)
        ld a,(hl)
        xor e
        and d
        xor e
        ld (hl),a
        ld a,(P_FLAG)
        and 1 << PAPER_CONTRASTS | 1 << INK_CONTRASTS
        ret z
        ld a,(hl)
        bit PAPER_CONTRASTS,(iy+P_FLAG-BASE)
        jr z,_ink
        or PAPER_BITS
        bit 2,a
        jr z,_ink
        xor PAPER_BITS
_ink:   bit INK_CONTRASTS,(iy+P_FLAG-BASE)
        jr z,_store
        or INK_BITS
        bit 5,a
        jr z,_store
        xor INK_BITS
_store: ld (hl),a
        ret

; Changes a temporary colour. A value that it cannot have is report K.
; In: A = CH_INK to CH_OVER, D = the value. Spoils: AF, BC, DE, HL.
set_colour:
        sub CH_INK
        ld e,a
        ld a,d
        ld d,0
        ld hl,colour_fields
        add hl,de
        add hl,de
        ld b,(hl)
        inc hl
        ld c,(hl)
        ld l,c
        ld d,a
        inc b
        dec b
        jr z,_switch
        inc c
        dec c
        ld c,2                          ; how many plain values it has
        jr z,_plain
        ld c,8
        cp CONTRAST
        jr z,_contrast
_plain: xor a
        call merge_flags
        ld a,d
        cp TRANSPARENT
        jr z,_transparent
        cp c
        jr nc,bad_colour
        ld c,b
_shift: rrc c                           ; move the value up to its field
        jr c,_store
        add a,a
        jr _shift
_store: ld hl,ATTR_T
        call _merge
        xor a
        jr _mask
_contrast:
        ld a,l
        call merge_flags
        ld hl,ATTR_T
        ld a,b
        cpl
        and (hl)
        and LIGHT_COLOURS
        sub 1
        sbc a,a                         ; white, unless the other colour is light
        call _merge
_transparent:
        ld a,b
_mask:  ld hl,MASK_T
_merge: xor (hl)
        and b
        xor (hl)
        ld (hl),a
        ret
_switch:
        cp 2
        jr nc,bad_colour
        neg
        jp merge_flags

; For each control code: its bits of an attribute, and its bit of P_FLAG.
colour_fields:
        db INK_BITS,   1 << INK_CONTRASTS
        db PAPER_BITS, 1 << PAPER_CONTRASTS
        db FLASH_BIT,  0
        db BRIGHT_BIT, 0
        db 0,          1 << INVERSE_NOW
        db 0,          1 << OVER_NOW

bad_colour:
        FAIL R_BAD_COLOUR
