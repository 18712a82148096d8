# The Knight's Tour by depth-first search, for a 16K ZX81. GOTO 900 or RUN starts it.
# After a change: zxknight tokenize tapes/knights-tour.bas -o tapes/knights-tour.p
#
# The board is the string B$, ten characters to a row. A free square is "." and all else is out
# of bounds, so one comparison finds both the edge and the squares already visited.
#
#   HERE   the knight's place in B$: 10*row + column + 11
#   Y, X   its place on the screen: 2*row, 3*column
#   MOVE   its move number, from 1 to LAST
#   J()    the eight jumps, as distances in B$
#   D      the jump last tried from HERE;  T() is the same for each earlier move
#   N$, I$ the move numbers, plain and inverse: a slice prints far sooner than a number
#   E$     a row of spaces, to erase with
#
# The search comes first, because GOTO looks for its line from the top.

#machine zx81
#name "TOUR"
#screen 1 "         %K%N%I%G%H%T%S %T%O%U%R"
#screen 3 "              ▟▄▌"
#screen 4 "            ▄█████▄"
#screen 5 "           ▟█▙█████▙"
#screen 6 "         ▗██████████▌"
#screen 7 "         ▜██▀▀▟██████"
#screen 8 "          ▀  ▟███████"
#screen 9 "            ▟████████"
#screen 10 "            ████████▌"
#screen 11 "           ▄▄▄▄▄▄▄▄▄▄"
#screen 12 "          ▐██████████▌"
#screen 15 "  TYPE GOTO 900 AND PRESS ENTER"
#screen 17 "  THEN TRY SIZE 5, ROW 5 AND"
#screen 18 "  COLUMN 1"

  10 GOTO 900

# Try the jumps that are left.
 100 FOR D=D+1 TO 8
 110 IF B$(HERE+J(D))="." THEN GOTO 200
 120 NEXT D

# A dead end: undo the jump that led here.
 130 PRINT AT Y,X;"  "
 140 LET B$(HERE)="."
 150 LET MOVE=MOVE-1
 160 IF MOVE=0 THEN GOTO 400
 170 LET D=T(MOVE)
 180 LET HERE=HERE-J(D)
 190 GOTO 260

# Jump.
 200 PRINT AT Y,X;N$(2*MOVE-1 TO 2*MOVE)
 210 LET T(MOVE)=D
 220 LET HERE=HERE+J(D)
 230 LET MOVE=MOVE+1
 240 LET B$(HERE)="*"
 250 LET D=0

# Show the knight.
 260 LET Y=2*INT (HERE/10)-2
 270 LET X=3*HERE-15*Y-33
 280 PRINT AT Y,X;I$(2*MOVE-1 TO 2*MOVE)
 290 IF MOVE<LAST THEN GOTO 100

# The board is full.
 300 LET FOUND=FOUND+1
 310 PRINT AT 19,0;E$;AT 19,0;"TOUR ";FOUND;" FOUND"
 320 LET P$="A=ANOTHER  R=RESTART  C=COPY"
 330 GOTO 500

# Every route has been tried.
 400 PRINT AT 19,0;"THERE ARE NO MORE TOURS"
 410 LET P$="R=RESTART"

# Wait for a key. In FAST that would be a blank screen, so go SLOW, and afterwards back to the
# user's mode, which is bit 6 of CDFLAG.
 500 LET HURRY=PEEK 16443<64
 510 SLOW
 530 PRINT AT 21,0;P$
 540 LET K$=INKEY$
# ENTER (118) or A may still be down from before.
 550 IF K$="" OR K$=CHR$ 118 OR K$="A" AND MOVE=0 THEN GOTO 540
 560 IF K$="C" THEN GOTO 650
 580 PRINT AT 21,0;E$
 590 IF HURRY THEN FAST
 600 IF K$="R" THEN GOTO 900
 610 IF K$<>"A" THEN STOP
 620 PRINT AT 19,0;"SEARCHING FOR TOUR ";FOUND+1
 630 GOTO 130
 650 COPY
 660 GOTO 540

# Subroutine: INPUT a digit from 1 to MOST into V. As a string, nothing typed is an error.
 700 INPUT K$
 710 LET V=CODE K$-CODE "0"
 720 IF LEN K$<>1 OR V<1 OR V>MOST THEN GOTO 700
 730 RETURN

# The start. The times are those of a 50 Hz ZX81 in SLOW.
 900 CLS
 905 DIM E$(32)
 910 PRINT "%K%N%I%G%H%T%S %T%O%U%R",,,,"TRY SIZE 5, ROW 5, COLUMN 1:",\
           "IT TAKES ABOUT 45 SECONDS."
 920 PRINT ,,"5,1,1 TAKES ABOUT 7 MINUTES, ANDMOST STARTS TAKE HOURS OR DAYS."
 930 PRINT ,,"FOR LARGER BOARDS, THE TAPE","WARNSDORFF IS MUCH QUICKER."
 940 PRINT AT 21,0;"SIZE OF BOARD (1 TO 8)?"
 950 LET MOST=8
 960 GOSUB 700
 970 LET SIZE=V
 980 LET LAST=SIZE*SIZE

# Draw the board, and mark its squares free.
1000 CLS
1010 DIM B$(120)
1020 LET G$="  +--+--+--+--+--+--+--+--+"( TO 3*SIZE+3)
1030 PRINT "   1  2  3  4  5  6  7  8"( TO 3*SIZE+1);AT 1,0;G$
1040 FOR Y=1 TO SIZE
1050 PRINT CHR$ (CODE "0"+Y);" :  :  :  :  :  :  :  :  :"( TO 3*SIZE+2);TAB 0;G$
1060 LET B$(10*Y+12 TO 10*Y+11+SIZE)="........"
1070 NEXT Y

# Ask where the knight starts.
1100 LET MOST=SIZE
1110 PRINT AT 21,0;"STARTING ROW (1 TO ";SIZE;")?"
1120 GOSUB 700
1130 LET ROW=V
1140 PRINT AT 21,0;"STARTING COLUMN (1 TO ";SIZE;")?"
1150 GOSUB 700
1160 LET HERE=10*ROW+V+11
1170 PRINT AT 21,0;E$

# Rule out the hopeless cases. Every jump changes colour, so with an odd number of squares a tour
# must start on the colour that has one more.
1200 LET P$=""
1210 IF SIZE>1 AND SIZE<5 THEN LET P$="THE BOARD IS TOO SMALL"
1220 IF (SIZE=5 OR SIZE=7) AND (ROW+V)/2>INT ((ROW+V)/2) THEN \
     LET P$="ON THIS BOARD, ROW PLUSCOLUMN MUST BE EVEN"
1230 IF P$="" THEN GOTO 1300
1240 PRINT AT 18,0;"NO TOUR: ";P$
1250 LET MOVE=0
1260 GOTO 410

# The jumps go clockwise from "one up, two left". The second four are the first four reversed.
1300 DIM J(8)
1310 LET J(1)=-12
1320 LET J(2)=-21
1330 LET J(3)=-19
1340 LET J(4)=-8
1350 FOR D=1 TO 4
1360 LET J(D+4)=-J(D)
1370 NEXT D

1400 LET N$="1 2 3 4 5 6 7 8 9 10111213141516171819202122232425262728293031323334353637383940\
414243444546474849505152535455565758596061626364"
1410 LET I$="%1 %2 %3 %4 %5 %6 %7 %8 %9 %1%0%1%1%1%2%1%3%1%4%1%5%1%6%1%7%1%8%1%9\
%2%0%2%1%2%2%2%3%2%4%2%5%2%6%2%7%2%8%2%9%3%0%3%1%3%2%3%3%3%4%3%5%3%6%3%7%3%8%3%9\
%4%0%4%1%4%2%4%3%4%4%4%5%4%6%4%7%4%8%4%9%5%0%5%1%5%2%5%3%5%4%5%5%5%6%5%7%5%8%5%9\
%6%0%6%1%6%2%6%3%6%4"
1420 DIM T(LAST)
1430 LET MOVE=1
1440 LET FOUND=0
1450 PRINT AT 19,0;"SEARCHING";": THIS MAY TAKE LONG" AND (SIZE<>5 OR HERE<>62)
1460 GOTO 240
