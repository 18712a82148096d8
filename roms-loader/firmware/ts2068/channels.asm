; Streams and channels. A channel is an output routine, an input routine and a
; letter. A stream is a channel's offset in CHANS, plus one, or 0 if it is closed.

LAST_STREAM     equ 15
CHANNEL_LETTER  equ 4

; Sends the character in A to the current channel. This is RST_PRINT.
; Spoils: only IX, if the channel is a program's own.
print_char:
        push af
        push bc
        push de
        push hl
        ld hl,(CURCHL)
        call read_word
        call call_hl
        pop hl
        pop de
        pop bc
        pop af
        ret

; Prints BC characters from DE.
; Spoils: AF, BC, DE.
print_text:
        ld a,b
        or c
        ret z
        ld a,(de)
        rst RST_PRINT
        inc de
        dec bc
        jr print_text

; In: A = a stream. Out: HL = its entry in STRMS, DE = the offset there. Spoils: AF.
find_stream:
        add a,a
        add a,LOW STRMS - 2*STREAM_KEYBOARD
        ld l,a
        ld h,HIGH STRMS
        ld e,(hl)
        inc hl
        ld d,(hl)
        dec hl
        ret

; Selects the lower screen and the keyboard.
select_keyboard:
        ld a,STREAM_KEYBOARD
; Makes the stream in A the current one. A closed one is report O.
; Spoils: AF, DE, HL.
select_stream:
        call find_stream
        ld a,d
        or e
        jr z,bad_stream
        ld hl,(CHANS)
        add hl,de
        dec hl
; The same, for the channel at HL.
select_channel:
        ld (CURCHL),hl
        ld de,CHANNEL_LETTER
        add hl,de
        ld a,(hl)
        res KEYBOARD_CHANNEL,(iy+FLAGS2-BASE)
        cp 'P'
        jr z,_printer
        cp 'S'
        jr z,_upper
        cp 'K'
        ret nz
        set KEYBOARD_CHANNEL,(iy+FLAGS2-BASE)
        res KEY_READY,(iy+FLAGS-BASE)
        set LOWER_SCREEN,(iy+TV_FLAG-BASE)
        jr _screen
_upper: res LOWER_SCREEN,(iy+TV_FLAG-BASE)
_screen:
        res TO_PRINTER,(iy+FLAGS-BASE)
        jp use_permanent_colours
_printer:
        set TO_PRINTER,(iy+FLAGS-BASE)
        ret

; Pops a stream's number.
; Out: A = the stream. Spoils: all others.
pop_stream:
        call pop_byte
        cp LAST_STREAM+1
        ret c
bad_stream:
        FAIL R_BAD_STREAM

; Reads "#stream", from the #, and selects it if running. Spoils: all.
stream_item:
        rst RST_NEXT
        call number_argument
        call when_running
        call pop_stream
        jr select_stream

; OPEN #. Spoils: all.
open_statement:
        call number_argument
        EXPECT CH_COMMA
        call string_argument
        call when_running
        call pop_value
        ld a,b
        or c
        jp z,bad_device
        ld a,(de)
        and $FF - LOWER_CASE
        ld hl,channel_offsets
        call find_case
        jp nc,bad_device
        push hl
        call pop_stream
        call find_stream
        pop de
        jr set_stream

channel_offsets:
        CASE 'K', 1
        CASE 'S', 6
        CASE 'P', 16
        db TABLE_END

; CLOSE #, which gives streams 0 to 3 their first channels back. Spoils: all.
close_statement:
        call number_argument
        call when_running
        call pop_stream
        ld c,a
        call find_stream
        ld de,0
        ld a,c
        cp STREAM_PRINTER+1
        jr nc,set_stream
        push hl
        ld hl,first_streams-2*STREAM_KEYBOARD
        call table_word
        ex de,hl
        pop hl
set_stream:
        ld (hl),e
        inc hl
        ld (hl),d
        ret

first_streams:
        dw 1, 6, 11, 1, 1, 6, 16
FIRST_STREAMS_SIZE equ $ - first_streams
