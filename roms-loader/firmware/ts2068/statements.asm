; Short statements that only the TS2068 has, or has in its own way. Each spoils
; all registers.

LEAST_FREE_BYTES equ 50                 ; below a new RAMTOP

; RUN
run_statement:
        call optional_word
        call when_running
        call go_to_line
        ld bc,0
        jr clear_below

; CLEAR, perhaps with a new RAMTOP. It also forgets the open GOSUBs.
clear_statement:
        call optional_word
        call when_running
clear_below:
        push bc
        call remove_all_variables
        call clear_screen
        ld bc,0
        call restore_to
        pop bc
        ld a,b
        or c
        jr z,_stack
        ld hl,(STKEND)
        ld de,LEAST_FREE_BYTES
        add hl,de
        sbc hl,bc
        jr nc,_bad
        ld (RAMTOP),bc
_stack: pop de
        pop bc
        ld sp,(MSTBOT)
        ld hl,GOSUB_FLOOR << 8
        push hl
        push bc
        ld (ERR_SP),sp
        push de
        ret
_bad:   FAIL R_BAD_RAMTOP

; Switching on.
power_on:
        ld de,$FFFF
        xor a
        jr start_afresh

; NEW, which spares what lies above RAMTOP.
new_statement:
        call when_running
erase_everything:
        ld de,(RAMTOP)
        or 1
; In: DE = the last byte to clear; Z set if the machine was just switched on.
start_afresh:
        di
        ld sp,MACHINE_STACK
        ld ix,EXROM_START
        jp call_exrom

; SAVE, LOAD, VERIFY and MERGE. In: C = the token.
tape_statement:
        ld ix,EXROM_TAPE_STATEMENT
        jp call_exrom

; OUT
out_statement:
        call two_numbers
        call when_running
        call pop_address_and_byte
        out (c),a
        ret

; CAT, FORMAT, MOVE and ERASE, whose devices were never made.
device_statement:
        call string_argument
        EXPECT CH_COMMA
        bit RUNNING,(iy+FLAGS-BASE)
        jp nz,bad_device
        jp skip_statement

; RESET, which has no device to reset either.
reset_statement:
        cp CH_STAR
        jp z,next_char
        cp '#'
        ret nz
        rst RST_NEXT
        jp word_argument

; ON ERR GO TO, ON ERR CONTINUE and ON ERR RESET.
on_err_statement:
        ld c,a
        rst RST_NEXT
        ld a,c
        cp T_GOTO
        jr z,_catch
        cp T_CONTINUE
        jr z,_continue
        cp T_RESET
        jp nz,nonsense
        call when_running
        res CATCHING,(iy+ERRLN+1-BASE)
_rearm: res ERROR_CAUGHT,(iy+ERRLN+1-BASE)
        ret
_catch: call word_argument
        call when_running
        set CATCHING,b
        ld (ERRLN),bc
        jr _rearm
_continue:
        call when_running
        bit CATCHING,(iy+ERRLN+1-BASE)
        ret z
        ld hl,(ERRC)
        ld a,(ERRS)
        call go_to_place
        jr _rearm

; DELETE first,last, where either may be left out.
delete_statement:
        ld bc,0
        cp CH_COMMA
        call nz,word_argument
        push bc
        EXPECT CH_COMMA
        ld bc,LAST_LINE
        call at_end
        call nz,word_argument
        pop hl
        call when_running
        ld d,b
        ld e,c
        inc de
        call compare_hl_de
        jp nc,nonsense
        push de
        call find_line
        ex (sp),hl
        call find_line
        pop de
        call close_range
        ld bc,0
        call restore_to
        call following_place            ; this very line may have moved
        jp go_to_place
