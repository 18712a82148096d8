# The Knight's Tour by Warnsdorff's rule, for a 16K ZX81. GOTO 900 or RUN starts it.
# After a change: zxknight tokenize tapes/warnsdorff.bas -o tapes/warnsdorff.p
#
# The knight always jumps to the square with the fewest onward moves, and on a tie takes the
# first of the jumps J(). If it gets stuck, it starts again with J() turned round by one. Once it
# has a tour, it finds others by backtracking. This is `zxknight solve --method restart`.
#
# The board is W(), ten to a row. A square holds ten times its onward moves, less 100 while it
# is free, so only free squares are negative. Adding the jump's number gives a rank that has
# no ties, and whose last digit tells the jump.
#
#   HERE   the knight's place in W(): 10*row + column + 11;  HOME is where it started
#   Y, X   its place on the screen: 2*row, 3*column
#   MOVE   its move number, from 1 to LAST
#   T()    the rank of the jump last tried at each move
#   N$, I$ the move numbers, plain and inverse
#   E$     a row of spaces, to erase with

#machine zx81
#name "WARNSDORFF"
#screen 2 "           %W%A%R%N%S%D%O%R%F%F"
#screen 5 "  A KNIGHTS TOUR BY THE RULE OF"
#screen 6 "  1823: ALWAYS GO TO THE SQUARE"
#screen 7 "  WITH THE FEWEST WAYS OUT"
#screen 15 "  TYPE GOTO 900 AND PRESS ENTER"
#screen 17 "  THEN TRY SIZE 8, FROM ANY ROW"
#screen 18 "  AND COLUMN"

  10 GOTO 900

# Subroutine: add V to each free square a jump away, and find the BEST rank not yet tried, or 0.
  20 LET BEST=0
  30 FOR D=1 TO 8
  40 IF W(HERE+J(D))<0 THEN GOSUB 70
  50 NEXT D
  60 RETURN
  70 LET K=HERE+J(D)
  75 LET W(K)=W(K)+V
  80 IF W(K)+D<BEST THEN IF W(K)+D>T(MOVE) THEN LET BEST=W(K)+D
  85 RETURN

# Jump.
 100 PRINT AT Y,X;N$(2*MOVE-1 TO 2*MOVE)
 110 LET T(MOVE)=BEST
 120 LET HERE=HERE+J(BEST-10*INT (BEST/10))
 130 LET MOVE=MOVE+1
 140 LET T(MOVE)=-100
 150 LET W(HERE)=W(HERE)+100
 160 LET V=-10

# Show the knight, and look around.
 200 LET Y=2*INT (HERE/10)-2
 210 LET X=3*HERE-15*Y-33
 220 PRINT AT Y,X;I$(2*MOVE-1 TO 2*MOVE)
 230 GOSUB 20
 240 IF BEST THEN GOTO 100
 250 IF MOVE<LAST THEN GOTO 350

# The board is full.
 300 LET FOUND=FOUND+1
 310 PRINT AT 19,0;E$;AT 19,0;"TOUR ";FOUND;" FOUND"
 320 LET P$="A=ANOTHER  R=RESTART  C=COPY"
 330 GOTO 500

# A dead end: before the first tour start again, and after it undo the jump that led here.
 350 IF FOUND=0 THEN GOTO 1600
 360 PRINT AT Y,X;"  "
 365 LET W(HERE)=W(HERE)-100
 370 LET V=10
 380 GOSUB 20
 390 LET MOVE=MOVE-1
 400 IF MOVE=0 THEN GOTO 450
 410 LET HERE=HERE-J(T(MOVE)-10*INT (T(MOVE)/10))
 420 LET V=0
 430 GOTO 200

# Every route has been tried.
 450 PRINT AT 19,0;"THERE ARE NO MORE TOURS"
 460 LET P$="R=RESTART"

# Wait for a key, in SLOW so that the screen shows. Bit 6 of CDFLAG is the user's mode.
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
 630 GOTO 360
 650 COPY
 660 GOTO 540

# Subroutine: INPUT a digit from 1 to MOST into V. As a string, nothing typed is an error.
 700 INPUT K$
 710 LET V=CODE K$-CODE "0"
 720 IF LEN K$<>1 OR V<1 OR V>MOST THEN GOTO 700
 730 RETURN

# Subroutine: draw the empty board.
 800 LET G$="  +--+--+--+--+--+--+--+--+"( TO 3*SIZE+3)
 810 PRINT AT 0,0;"   1  2  3  4  5  6  7  8"( TO 3*SIZE+1);AT 1,0;G$
 820 FOR Y=1 TO SIZE
 830 PRINT CHR$ (CODE "0"+Y);" :  :  :  :  :  :  :  :  :"( TO 3*SIZE+2);TAB 0;G$
 840 NEXT Y
 850 RETURN

# The start. The time is that of a 50 Hz ZX81 in SLOW.
 900 CLS
 905 DIM E$(32)
 910 PRINT "%W%A%R%N%S%D%O%R%F%F",,,,"SIZES 5 TO 8 HAVE TOURS. SIZE 8","TAKES ABOUT 2 MINUTES."
 920 PRINT ,,"ON SIZES 5 AND 7, ROW PLUS","COLUMN MUST BE EVEN."
 930 PRINT AT 21,0;"SIZE OF BOARD (1 TO 8)?"
 940 LET MOST=8
 950 GOSUB 700
 960 LET SIZE=V
 970 LET LAST=SIZE*SIZE
 980 CLS
 990 GOSUB 800

# Ask where the knight starts.
1100 LET MOST=SIZE
1110 PRINT AT 21,0;"STARTING ROW (1 TO ";SIZE;")?"
1120 GOSUB 700
1130 LET ROW=V
1140 PRINT AT 21,0;"STARTING COLUMN (1 TO ";SIZE;")?"
1150 GOSUB 700
1160 LET HOME=10*ROW+V+11
1170 PRINT AT 21,0;E$

# Rule out the hopeless cases: small boards, and the colour that has one square fewer.
1200 LET P$=""
1210 IF SIZE>1 AND SIZE<5 THEN LET P$="THE BOARD IS TOO SMALL"
1220 IF (SIZE=5 OR SIZE=7) AND (ROW+V)/2>INT ((ROW+V)/2) THEN \
     LET P$="ON THIS BOARD, ROW PLUSCOLUMN MUST BE EVEN"
1230 IF P$="" THEN GOTO 1300
1240 PRINT AT 18,0;"NO TOUR: ";P$
1250 LET MOVE=0
1260 GOTO 460

# The jumps go clockwise from "one up, two left". J(9) is room to turn them in.
1300 PRINT AT 19,0;"SEARCHING"
1310 DIM J(9)
1320 LET J(1)=-12
1330 LET J(2)=-21
1340 LET J(3)=-19
1350 LET J(4)=-8
1360 FOR D=1 TO 4
1370 LET J(D+4)=-J(D)
1380 NEXT D

# From row or column Y, O(Y) steps of one and P(Y) steps of two stay on the board.
1400 DIM O(8)
1410 DIM P(8)
1420 FOR Y=1 TO SIZE
1430 LET O(Y)=(Y>1)+(Y<SIZE)
1440 LET P(Y)=(Y>2)+(Y<SIZE-1)
1450 NEXT Y
1460 DIM T(LAST)
1470 LET FOUND=0
1480 LET N$="1 2 3 4 5 6 7 8 9 10111213141516171819202122232425262728293031323334353637383940\
414243444546474849505152535455565758596061626364"
1490 LET I$="%1 %2 %3 %4 %5 %6 %7 %8 %9 %1%0%1%1%1%2%1%3%1%4%1%5%1%6%1%7%1%8%1%9\
%2%0%2%1%2%2%2%3%2%4%2%5%2%6%2%7%2%8%2%9%3%0%3%1%3%2%3%3%3%4%3%5%3%6%3%7%3%8%3%9\
%4%0%4%1%4%2%4%3%4%4%4%5%4%6%4%7%4%8%4%9%5%0%5%1%5%2%5%3%5%4%5%5%5%6%5%7%5%8%5%9\
%6%0%6%1%6%2%6%3%6%4"

# Begin a try. A jump is a step of one in one direction and of two in the other.
1500 DIM W(120)
1510 FOR Y=1 TO SIZE
1520 FOR X=1 TO SIZE
1530 LET W(10*Y+X+11)=10*(O(Y)*P(X)+P(Y)*O(X))-100
1540 NEXT X
1550 NEXT Y
1560 LET HERE=HOME
1570 LET MOVE=1
1580 GOTO 140

# Stuck: turn the jumps and try again. No start needs more than five tries.
1600 PRINT AT 19,0;"STUCK AT ";MOVE;", SO TRYING AGAIN"
1610 LET J(9)=J(1)
1620 FOR D=1 TO 8
1630 LET J(D)=J(D+1)
1640 NEXT D
1650 GOSUB 800
1660 GOTO 1500
