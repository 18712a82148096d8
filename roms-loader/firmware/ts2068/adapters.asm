; TS2068 entry points whose inputs or results differ a little from those of our
; own routines.

; In: DE = a scan. Out: carry set if it holds a key; then A = the character on
; that key, and B = the shift. Spoils: DE, HL.
key_cap_entry:
        call is_real_key
        ret nc
        ld b,d
        ld d,0
        ld hl,key_caps
        add hl,de
        ld a,(hl)
        scf
        ret

; Programs from the Spectrum call $1601 to select a stream. On a TS2068 that
; selects nothing and does no harm, so they work all the same.
spectrum_select_entry:
        ret
