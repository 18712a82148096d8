; The tape signal. A block is a pilot tone, two short sync pulses, and then a
; flag, the data and their XOR, each bit as two equal pulses. These loops run
; from ROM, where nothing delays them.
;
;       pulse           pilot   sync       0      1
;       T-states        2168    667, 735   855    1710

HEADER_PILOT    equ 8063                ; pulses
DATA_PILOT      equ 3223
FLAG_HEADER     equ $00
FLAG_DATA       equ $FF

; Turns of `pulse`'s loop, which take 13 T-states each.
PILOT_TURNS     equ 161
SYNC_1_TURNS    equ 46
SYNC_2_TURNS    equ 51
ZERO_TURNS      equ 60
ONE_TURNS       equ 126

; Turns of time_edge's loop, which take 74 T-states each.
PILOT_PAIR      equ 48                  ; the least for two pilot pulses
SYNC_PULSE      equ 18                  ; the most for one sync pulse
ONE_PAIR        equ 31                  ; the least for the two pulses of a 1
LONGEST_PAIR    equ 80
PILOT_PAIRS     equ 200                 ; that must come before a block

RED             equ 2
BLUE            equ 1
STRIPE          equ %00000111           ; flips red to cyan, and blue to yellow

; Saves a block.
; In: A = the flag, IX = the address, DE = the length. Spoils: AF, BC, DE, HL, IX.
save_block:
        di
        ld hl,HEADER_PILOT
        or a
        jp p,_start
        ld hl,DATA_PILOT
_start: push af
        ld c,RED
_pilot: ld b,PILOT_TURNS
        call pulse
        dec hl
        ld a,h
        or l
        jr nz,_pilot
        ld b,SYNC_1_TURNS
        call pulse
        ld b,SYNC_2_TURNS
        call pulse
        ld a,c
        xor RED + BLUE
        ld c,a
        pop af
_byte:  ld l,a
        xor h
        ld h,a
        call save_byte
        ld a,SPACE_ROW
        in a,(PORT_KEYS)
        rra
        jp nc,EXROM_TAPE_DONE
        ld a,d
        or e
        ld a,(ix)
        inc ix
        dec de
        jr nz,_byte
        ld l,h
        call save_byte
        ld b,ZERO_TURNS
        call pulse                      ; an edge to close the last bit
        jp EXROM_TAPE_DONE

; Sends the byte in L. Spoils: AF, B, L.
save_byte:
        scf
        rl l
_bit:   ld b,ZERO_TURNS
        jr nc,_send
        ld b,ONE_TURNS
_send:  push bc
        call pulse
        pop af
        ld b,a
        call pulse
        sla l
        jr nz,_bit
        ret

; Makes an edge, and holds the level for B turns.
; In: C = the level and the border's colour. Spoils: AF, B.
pulse:
        ld a,c
        xor TAPE_OUT | STRIPE
        ld c,a
        out (PORT_BORDER),a
_hold:  djnz _hold
        ret

; Loads or verifies a block.
; In: A = the flag to expect, IX = the address, DE = the length; carry set to
; load and clear to verify. Out: carry set if all went well. Spoils: all others.
load_block:
        di
        ex af,af'
        in a,(PORT_KEYS)
        and TAPE_IN
        or RED
        ld c,a
_search:
        ld h,PILOT_PAIRS
_pilot: call time_pair
        jr c,_pair
        jr z,_search
        jr _done                        ; BREAK
_pair:  cp PILOT_PAIR
        jr c,_search
        dec h
        jr nz,_pilot
_sync:  ld b,0
        call time_edge
        jr nc,_search
        cp SYNC_PULSE
        jr nc,_sync
        call time_edge
        jr nc,_done
        ld a,c
        xor RED + BLUE
        ld c,a
        call load_byte
        jr nc,_done
        ex af,af'
        ld b,a
        ex af,af'
        ld a,b
        xor l
        jr nz,_done
_byte:  call load_byte
        jr nc,_done
        ld a,d
        or e
        jr z,_parity
        ex af,af'
        jr c,_store
        ld a,(ix)
        xor l
        jr z,_next
        jr _done
_store: ld (ix),l
_next:  ex af,af'
        inc ix
        dec de
        jr _byte
_parity:
        ld a,h
        cp 1
_done:  jp EXROM_TAPE_DONE

; Out: carry set and L = a byte, which is added to the parity in H. Spoils: A, B.
load_byte:
        ld l,1
_bit:   call time_pair
        ret nc
        ld a,ONE_PAIR-1
        cp b
        rl l
        jr nc,_bit
        ld a,h
        xor l
        ld h,a
        scf
        ret

; Times two pulses. Out: as time_edge.
time_pair:
        ld b,0
        call time_edge
        ret nc
; Waits for an edge, counting on in B.
; In: C = the level and the border's colour.
; Out: carry set and A = B, if one came. If not, Z is set unless BREAK is down.
time_edge:
        inc b
        ld a,b
        cp LONGEST_PAIR
        ret z
        ld a,SPACE_ROW
        in a,(PORT_KEYS)
        rra
        ret nc
        rla
        xor c
        and TAPE_IN
        jr z,time_edge
        ld a,c
        xor TAPE_IN | STRIPE
        ld c,a
        and STRIPE
        or TAPE_OUT
        out (PORT_BORDER),a
        ld a,b
        scf
        ret

; Ends a block: restores the border and the interrupts. BREAK is report D.
; Spoils: nothing.
finish_block:
        push af
        ld a,(BORDCR)
        rrca
        rrca
        rrca
        and INK_BITS
        out (PORT_BORDER),a
        ei
        ld a,SPACE_ROW
        in a,(PORT_KEYS)
        rra
        jr nc,_break
        pop af
        ret
_break: FAIL R_BREAK
