"Shows one feature of the screen for each first letter of a command."

<VERSION XZIP>

<GLOBAL LINE <ITABLE 62 (BYTE) 0>>
<GLOBAL TICKS 0>
<GLOBAL COUNT 0>

<ROUTINE GO ("AUX" C)
    <PUTB ,LINE 0 60>
    <TELL "<b id='injected'>Probe</b></script>" CR>
    <REPEAT ()
        <SPLIT 1> <SCREEN 1> <HLIGHT 1> <CURSET 1 1>
        <TELL " Width " N <GETB 0 33>> <ERASE 1> <HLIGHT 0> <SCREEN 0>
        <TELL CR ">">
        <PUTB ,LINE 1 0>
        <READ ,LINE 0>
        <SET C <GETB ,LINE 2>>
        <COND (<0? <GETB ,LINE 1>> <TELL "Nothing." CR>)
              (<==? .C !\c> <SETG COUNT <+ ,COUNT 1>> <TELL "Count " N ,COUNT CR>)
              (<==? .C !\l> <DO (I 1 90) <TELL "Line " N .I CR>>)
              (<==? .C !\k> <TELL "Key?" CR> <SET C <INPUT 1>> <TELL "Got " N .C CR>)
              (<==? .C !\t> <TIMED>)
              (<==? .C !\f> <FONTS>)
              (<==? .C !\b> <BOX>)
              (<==? .C !\p> <COLOR 9 6> <CLEAR -1> <TELL "Painted" CR>)
              (<==? .C !\s> <SET C <SAVE>> <TELL "Save gave " N .C " at " N ,COUNT CR>)
              (<==? .C !\r> <SET C <RESTORE>> <TELL "Restore gave " N .C CR>)
              (<==? .C !\d> <TELL N </ 1 ,TICKS> CR>)
              (<==? .C !\e> <REPEAT () <TELL "Endless" CR>>)
              (<==? .C !\q> <QUIT>)>>>

<ROUTINE TIMED ("AUX" KEY)
    <SETG TICKS 0>
    <PUTB ,LINE 1 0>
    <SET KEY <READ ,LINE 0 2 TICK>>
    <TELL CR "Ended by " N .KEY CR>>

<ROUTINE TICK ()
    <SETG TICKS <+ ,TICKS 1>>
    <TELL "Tick " N ,TICKS CR>
    <==? ,TICKS 5>>

<ROUTINE FONTS ()
    <HLIGHT 2> <TELL "bold"> <HLIGHT 0> <CRLF>
    <HLIGHT 4> <TELL "italic"> <HLIGHT 0> <CRLF>
    <HLIGHT 8> <TELL "fixed"> <HLIGHT 0> <CRLF>
    <COLOR 5 1> <TELL "yellow"> <COLOR 1 1> <CRLF>
    <COLOR 3 9> <TELL "red on white"> <COLOR 1 1> <CRLF>>

<ROUTINE BOX ()
    <SPLIT 4> <SCREEN 1> <HLIGHT 1>
    <CURSET 3 10> <TELL " An epigraph ">
    <HLIGHT 0> <SCREEN 0> <SPLIT 1>>
