# Knight's Move, a game for a 16K ZX81: make the tour yourself. RUN starts it.
# After a change: zxknight tokenize tapes/knights-move.bas -o tapes/knights-move.p
#
# The board is the string B$, ten characters to a row. A free square is "." and all else is out
# of bounds. Row 19 of the screen is for messages and rows 20 and 21 for the prompt.
#
#   HERE      the knight's place in B$: 10*row + column + 11
#   ROW, COL  the same as a row and a column
#   MOVE      the squares visited so far
#   J()       the eight jumps, as distances in B$
#   E$        a row of spaces, to erase with

#machine zx81
#name "MOVE"
#screen 2 "          %K%N%I%G%H%T%S %M%O%V%E"
#screen 5 " VISIT ALL 64 SQUARES, ONCE"
#screen 6 " EACH, MOVING AS A KNIGHT DOES"
#screen 8 " GIVE EACH MOVE AS TWO DIGITS:"
#screen 9 " 34 IS ROW 3, COLUMN 4"
#screen 11 " H GIVES A HINT AND 0 GIVES UP"
#screen 15 " TYPE RUN AND PRESS ENTER"

  10 FAST
  15 DIM E$(32)
  20 DIM J(8)
  30 FOR D=1 TO 8
  40 LET J(D)=VAL "-12-21-19-08012021019008"(3*D-2 TO 3*D)
  50 NEXT D

# A new game.
 100 FAST
 110 CLS
 120 DIM B$(120)
 130 LET G$="     +--+--+--+--+--+--+--+--+"
 140 PRINT "      1  2  3  4  5  6  7  8",G$
 150 FOR Y=1 TO 8
 160 PRINT TAB 3;Y;" :  :  :  :  :  :  :  :  :",G$
 170 LET B$(10*Y+12 TO 10*Y+19)="........"
 180 NEXT Y
 190 LET MOVE=0
 200 SLOW

# Ask for a move.
 300 PRINT AT 20,0;"MOVE ";MOVE+1;": ROW THEN COLUMN?"
 310 PRINT "AS IN 34.   H=HINT   0=GIVE UP"
 320 INPUT K$
 330 PRINT AT 19,0;E$
 340 IF K$="0" THEN GOTO 720
 350 IF K$="H" THEN GOTO 1000

# Judge it by character codes, since VAL would stop with an error on anything but digits.
 400 IF LEN K$<>2 THEN GOTO 480
 410 LET Y=CODE K$-CODE "0"
 420 LET X=CODE K$(2)-CODE "0"
 430 IF Y<1 OR Y>8 OR X<1 OR X>8 THEN GOTO 480
 440 IF B$(10*Y+X+11)<>"." THEN GOTO 480
 450 IF MOVE=0 THEN GOTO 510
 460 IF ABS ((Y-ROW)*(X-COL))=2 THEN GOTO 500
 480 PRINT AT 19,0;"%I%M%P%O%S%S%I%B%L%E"
 490 GOTO 300

# Make it, and show the knight in the inverse digits that start at code 156.
 500 PRINT AT 2*ROW,3*COL+3;MOVE
 510 LET MOVE=MOVE+1
 520 LET ROW=Y
 530 LET COL=X
 540 LET HERE=10*ROW+COL+11
 550 LET B$(HERE)="*"
 560 LET V=INT ((MOVE+.5)/10)
 570 PRINT AT 2*ROW,3*COL+3;CHR$ (156+V) AND V;CHR$ (156+MOVE-10*V)

# Play on while there is somewhere to go.
 600 LET PLACE=HERE
 610 GOSUB 900
 620 IF WAYS THEN GOTO 300

# The end of a game.
 700 IF MOVE=64 THEN PRINT AT 19,0;"%C%O%N%G%R%A%T%U%L%A%T%I%O%N%S: A FULL TOUR"
 710 IF MOVE<64 THEN PRINT AT 19,0;"NO MOVE LEFT, AT ";MOVE;" OF 64"
 720 IF K$="0" THEN PRINT AT 19,0;"YOU GAVE UP, AT ";MOVE;" OF 64"
 730 PRINT AT 20,0;E$;AT 21,0;"ANOTHER GAME?   ENTER=YES  N=NO"
 740 INPUT K$
 750 IF CODE K$<>CODE "N" THEN GOTO 100
 760 STOP

# Subroutine: count in WAYS the free squares a jump from PLACE.
 900 LET WAYS=0
 910 FOR E=1 TO 8
 920 IF B$(PLACE+J(E))="." THEN LET WAYS=WAYS+1
 930 NEXT E
 940 RETURN

# A hint, by Warnsdorff's rule: the square with the fewest ways on, and of those the farthest
# from the centre. Followed from the first move, it wins from every square.
1000 LET HINT=11
1010 IF MOVE=0 THEN GOTO 1200
1020 PRINT AT 19,0;"THINKING"
1030 LET BEST=1000
1040 FOR D=1 TO 8
1050 LET PLACE=HERE+J(D)
1060 IF B$(PLACE)<>"." THEN GOTO 1150
1070 GOSUB 900
# A square with no way on would end the game, so it comes last.
1080 IF WAYS=0 THEN LET WAYS=9
1090 LET Y=2*INT (PLACE/10)-11
1100 LET X=2*PLACE-10*Y-121
1110 LET V=100*WAYS-Y*Y-X*X
1120 IF V>=BEST THEN GOTO 1150
1130 LET BEST=V
1140 LET HINT=PLACE-11
1150 NEXT D
1200 PRINT AT 19,0;"HINT: TRY ";HINT
1210 GOTO 300
