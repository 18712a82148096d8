; The services that Timex keeps in RAM, where a cartridge can reach them
; with both ROMs paged out. Start-up copies them there, so they use no
; absolute address but their final ones.
;
; A bank is $FF for HOME, $FE for the EXROM or 0 for the DOCK. A chunk mask has
; a clear bit for each chunk that is wanted.

DISPATCHER      equ $6200
RELAY_INTERRUPT equ $62AE
BANK_ENABLE     equ $6499
GOTO_BANK       equ $6572
CALL_BANK       equ $65D0
SAVED_BC        equ BANK_ENABLE-2
SAVED_HL        equ SERVICE+2
BANK_HOME       equ $FF
BANK_DOCK       equ $00

MACRO INSTALL, address, routine, routine_end
        ld hl,routine
        ld de,address
        ld bc,routine_end-routine
        ldir
ENDM

; Spoils: F, BC, DE, HL.
install_services:
        INSTALL DISPATCHER,      dispatcher,      relay_interrupt
        INSTALL RELAY_INTERRUPT, relay_interrupt, bank_enable
        INSTALL BANK_ENABLE,     bank_enable,     goto_bank
        INSTALL GOTO_BANK,       goto_bank,       call_bank
        INSTALL CALL_BANK,       call_bank,       services_end
        ret

; Calls one of HOME's routines by its number, from any bank.
; In: two counts of stacked parameters, which must be 0, and then the number,
; pushed before the call. With bit 15 of the number set there are no counts.
; Spoils: F, IX, and whatever the routine does.
dispatcher:
        ld (SAVED_HL),hl
        pop ix
        pop hl
        ld (SERVICE),hl
        bit 7,h
        jr nz,_call
        pop hl
        pop hl
_call:  push ix
        ld hl,serve
        push hl
        ld hl,BANK_HOME << 8
        push hl
        push hl                         ; call_bank does not look at its counts
        push hl
        ld hl,(SAVED_HL)
        call CALL_BANK
        ret

; Serves the frame interrupt, from any bank.
relay_interrupt:
        push af
        in a,(PORT_CHUNKS)
        push af
        xor a
        out (PORT_CHUNKS),a
        call each_frame
        pop af
        out (PORT_CHUNKS),a
        pop af
        ei
        ret

; In: B = a bank, C = a chunk mask. Spoils: nothing.
bank_enable:
        push af
        ld a,b
        cp BANK_HOME
        jr z,_home
        add a,a
        in a,(PORT_CONTROL)
        res EXROM_NOT_DOCK,a
        jr nc,_control
        set EXROM_NOT_DOCK,a
_control:
        out (PORT_CONTROL),a
        ld a,c
        cpl
        jr _chunks
_home:  in a,(PORT_CHUNKS)
        and c
_chunks:
        out (PORT_CHUNKS),a
        pop af
        ret

; Goes to an address in a bank.
; In: the address, and then the bank and mask as one word, pushed before the call.
goto_bank:
        ld (SAVED_BC),bc
        pop bc
        pop bc
        call BANK_ENABLE
        ld bc,(SAVED_BC)
        ret

; Calls an address in a bank, and restores the banks afterwards.
; In: as goto_bank, and then two counts of stacked parameters, which must be 0.
; Spoils: IX, and whatever the routine does.
call_bank:
        ld (SAVED_BC),bc
        pop ix
        pop bc
        pop bc
        pop bc
        ex (sp),ix
        push hl
        push af
        in a,(PORT_CHUNKS)
        ld l,a
        in a,(PORT_CONTROL)
        ld h,a
        pop af
        ex (sp),hl                      ; the banks as they were
        call BANK_ENABLE
        ld bc,(SAVED_BC)
        call CALL_BANK+_jump-call_bank
        ex (sp),hl
        push af
        ld a,h
        out (PORT_CONTROL),a
        ld a,l
        out (PORT_CHUNKS),a
        pop af
        pop hl
        ret
_jump:  jp (ix)
services_end:
