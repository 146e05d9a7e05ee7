"The verbs, and what they do when no object has a better idea."

; The flags and properties that these verbs look for, whether or not an object has them.
<ORDER-FLAGS? LAST CONTAINERBIT LITBIT SCENERYBIT>
<PROPDEF POINTS 0>
<PROPDEF TEXT <>>

<SYNONYM NORTH N>
<SYNONYM EAST E>
<SYNONYM WEST W>
<SYNONYM SOUTH S>
<SYNONYM UP U>
<SYNONYM DOWN D>
<SYNONYM IN INTO INSIDE>

<SYNTAX GO = V-WALK>
<SYNONYM GO WALK>
<SYNTAX LOOK = V-LOOK>
<SYNTAX LOOK AT OBJECT = V-EXAMINE>
<SYNTAX LOOK IN OBJECT = V-EXAMINE>
<SYNONYM LOOK L>
<SYNTAX EXAMINE OBJECT = V-EXAMINE>
<SYNONYM EXAMINE X>
<SYNTAX TAKE OBJECT (FIND TAKEBIT) = V-TAKE>
<SYNONYM TAKE GET>
<SYNTAX DROP OBJECT (HAVE) = V-DROP>
<SYNTAX PUT OBJECT (HAVE) IN OBJECT = V-PUT PRE-PUT>
<SYNTAX GIVE OBJECT (HAVE) TO OBJECT (FIND PERSONBIT) = V-GIVE>
<SYNTAX OPEN OBJECT (FIND OPENABLEBIT) = V-OPEN>
<SYNTAX CLOSE OBJECT (FIND OPENBIT) = V-CLOSE>
<SYNONYM CLOSE SHUT>
<SYNTAX LIGHT OBJECT (FIND LAMPBIT) (HAVE) = V-LIGHT>
<SYNTAX TURN ON OBJECT (FIND LAMPBIT) (HAVE) = V-LIGHT>
<SYNTAX PULL OBJECT = V-PULL>
<SYNTAX INVENTORY = V-INVENTORY>
<SYNONYM INVENTORY I>
<SYNTAX SCORE = V-SCORE>
<SYNTAX SAVE = V-SAVE>
<SYNTAX RESTORE = V-RESTORE>
<SYNTAX QUIT = V-QUIT>

; An exit's length in bytes tells its kind. Each is one longer after version 3.
<CONSTANT PLAIN-EXIT ,SMALL-SIZE>
<CONSTANT REFUSED-EXIT <+ ,SMALL-SIZE 1>>
<CONSTANT ROUTINE-EXIT <+ ,SMALL-SIZE 2>>
<CONSTANT FLAG-EXIT <+ ,SMALL-SIZE 3>>
<CONSTANT FLAG-EXIT-VARIABLE <VERSION? (ZIP 1) (ELSE 4)>>

<ROUTINE V-WALK ("AUX" EXIT KIND ROOM)
  <COND (<NOT ,HEADING> <TELL "You will have to say which way." CR>)
        (<NOT <SET EXIT <GETPT ,HERE ,HEADING>>> <TELL "There is no way there." CR>)
        (<==? <SET KIND <PTSIZE .EXIT>> ,PLAIN-EXIT> <GOTO <GET-SMALL .EXIT 0>>)
        (<==? .KIND ,REFUSED-EXIT> <TELL <GET .EXIT 0> CR>)
        (<==? .KIND ,ROUTINE-EXIT> <AND <SET ROOM <APPLY <GET .EXIT 0>>> <GOTO .ROOM>>)
        (<==? .KIND ,FLAG-EXIT>
         <COND (<VALUE <GETB .EXIT ,FLAG-EXIT-VARIABLE>> <GOTO <GET-SMALL .EXIT 0>>)
               (ELSE <TELL <GET .EXIT 1> CR>)>)
        (<FSET? <GET-SMALL .EXIT 1> ,OPENBIT> <GOTO <GET-SMALL .EXIT 0>>)
        (ELSE <TELL "The " D <GET-SMALL .EXIT 1> " is shut." CR>)>>

<ROUTINE PLAY (ROOM)
  <GOTO .ROOM>
  <REPEAT ()
    <COND (<PARSE-COMMAND>
           <PERFORM>
           <SETG MOVES <+ ,MOVES 1>>)>>>

<ROUTINE GOTO (ROOM)
  <MOVE ,PLAYER <SETG HERE .ROOM>>
  <V-LOOK>>

<ROUTINE V-LOOK ()
  <TELL D ,HERE CR <GETP ,HERE ,P?LDESC> CR>
  <LIST-CONTENTS ,HERE "You can see ">
  T>

; Gives false if there was nothing to list.
<ROUTINE LIST-CONTENTS (HOLDER OPENING "AUX" (LEFT 0))
  <MAP-CONTENTS (THING .HOLDER)
    <COND (<NOT <FSET? .THING ,SCENERYBIT>> <INC LEFT>)>>
  <COND (<0? .LEFT> <RFALSE>)>
  <TELL .OPENING>
  <MAP-CONTENTS (THING .HOLDER)
    <COND (<NOT <FSET? .THING ,SCENERYBIT>>
           <TELL "a " D .THING <COND (<0? <DEC LEFT>> ".|") (<1? .LEFT> " and ") (ELSE ", ")>>)>>>

<ROUTINE V-INVENTORY ()
  <OR <LIST-CONTENTS ,PLAYER "You have "> <TELL "Your hands are empty." CR>>>

<ROUTINE V-EXAMINE ()
  <COND (<GETP ,PRSO ,P?TEXT> <TELL <GETP ,PRSO ,P?TEXT> CR>)
        (<AND <FSET? ,PRSO ,OPENBIT> <LIST-CONTENTS ,PRSO "Inside it you see ">>)
        (ELSE <TELL "It is an ordinary " D ,PRSO "." CR>)>>

<ROUTINE V-TAKE ()
  <COND (<IN? ,PRSO ,PLAYER> <TELL "You have it already." CR>)
        (<NOT <FSET? ,PRSO ,TAKEBIT>> <TELL "That is staying where it is." CR>)
        (ELSE <MOVE ,PRSO ,PLAYER>
              <COND (<GETP ,PRSO ,P?POINTS>
                     <SETG SCORE <+ ,SCORE <GETP ,PRSO ,P?POINTS>>>
                     <PUTP ,PRSO ,P?POINTS 0>)>
              <TELL "You take the " D ,PRSO "." CR>)>>

<ROUTINE V-DROP ()
  <MOVE ,PRSO ,HERE>
  <TELL "You put down the " D ,PRSO "." CR>>

<ROUTINE PRE-PUT ()
  <COND (<==? ,PRSO ,PRSI> <TELL "It will not go into itself." CR>)>>

<ROUTINE V-PUT ()
  <COND (<AND <FSET? ,PRSI ,CONTAINERBIT> <FSET? ,PRSI ,OPENBIT>>
         <MOVE ,PRSO ,PRSI>
         <TELL "In it goes." CR>)
        (ELSE <TELL "It will not go in." CR>)>>

<ROUTINE V-GIVE () <TELL "The offer is not taken up." CR>>

<ROUTINE V-OPEN ()
  <COND (<NOT <FSET? ,PRSO ,OPENABLEBIT>> <TELL "That does not open." CR>)
        (<FSET? ,PRSO ,OPENBIT> <TELL "It is open already." CR>)
        (ELSE <FSET ,PRSO ,OPENBIT>
              <TELL "You open the " D ,PRSO "." CR>
              <LIST-CONTENTS ,PRSO "Inside it you see ">)>>

<ROUTINE V-CLOSE ()
  <COND (<FSET? ,PRSO ,OPENBIT> <FCLEAR ,PRSO ,OPENBIT> <TELL "You shut the " D ,PRSO "." CR>)
        (ELSE <TELL "That is not open." CR>)>>

<ROUTINE V-LIGHT ()
  <COND (<FSET? ,PRSO ,LAMPBIT> <FSET ,PRSO ,LITBIT> <TELL "The wick catches." CR>)
        (ELSE <TELL "That will not light." CR>)>>

<ROUTINE V-PULL () <TELL "Nothing comes of it." CR>>

<ROUTINE V-SCORE ()
  <TELL "You have " N ,SCORE " of " N ,BEST-SCORE " points." CR>>

<ROUTINE V-SAVE () <TELL <COND (<SAVE> "Done.") (ELSE "That failed.")> CR>>

<ROUTINE V-RESTORE () <RESTORE> <TELL "That failed." CR>>

<ROUTINE V-QUIT () <V-SCORE> <QUIT>>
