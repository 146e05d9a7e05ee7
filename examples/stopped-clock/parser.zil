"A parser for commands of a verb and up to two objects. It reads the tables that the compiler
builds from SYNTAX, and sets PRSA, PRSO and PRSI."

<GLOBAL HERE <>>
<GLOBAL SCORE 0>
<GLOBAL MOVES 0>

<GLOBAL PRSA <>>
<GLOBAL PRSO <>>
<GLOBAL PRSI <>>
<GLOBAL HEADING <>>
<GLOBAL LAST-OBJECT-NAMED <>>

; Turns <VERB? TAKE DROP> into <EQUAL? ,PRSA ,V?TAKE ,V?DROP>.
<DEFMAC VERB? ("ARGS" NAMES)
  <FORM EQUAL? ',PRSA
        !<MAPF ,LIST <FUNCTION (NAME) <FORM GVAL <PARSE <STRING "V?" <SPNAME .NAME>>>>> .NAMES>>>

; Version 3 has shorter dictionary words, and keeps objects and adjectives in bytes.
<VERSION?
  (ZIP <CONSTANT WORD-PARTS 4>
       <CONSTANT SMALL-SIZE 1>
       <DEFMAC GET-SMALL ('TABLE 'INDEX) <FORM GETB .TABLE .INDEX>>)
  (ELSE <CONSTANT WORD-PARTS 6>
        <CONSTANT SMALL-SIZE 2>
        <DEFMAC GET-SMALL ('TABLE 'INDEX) <FORM GET .TABLE .INDEX>>)>

; The bytes of a line of syntax. Each of these three is followed by its twin for the second object.
<CONSTANT LINE-PREPOSITION 1>
<CONSTANT LINE-FIND 3>
<CONSTANT LINE-SEARCH 5>
<CONSTANT LINE-ACTION 7>
<CONSTANT LINE-SIZE 8>
<CONSTANT MUST-HAVE 2>

<CONSTANT TYPED <ITABLE 80 (BYTE LENGTH)>>
<CONSTANT WORDS <ITABLE 12 (LEXV)>>

; What the player said of each object.
<CONSTANT SAID-PREPOSITION <TABLE 0 0>>
<CONSTANT SAID-ADJECTIVE <TABLE 0 0>>
<CONSTANT SAID-NOUN <TABLE 0 0>>

<PROPDEF ACTION <>>
<PROPDEF ADJECTIVE <>>
<PROPDEF GLOBAL <>>

<BUZZ A AN THE \. \, \">
<VOC "it" NOUN>

<DEFMAC WORD-AT ('INDEX) <FORM GET ',WORDS <FORM + <FORM * .INDEX 2> 1>>>

<ROUTINE PART? (WORD MASK) <BTST <GETB .WORD ,WORD-PARTS> .MASK>>

<ROUTINE PART-VALUE (WORD FIRST)
  <GETB .WORD <+ ,WORD-PARTS <COND (<==? <BAND <GETB .WORD ,WORD-PARTS> 3> .FIRST> 1) (ELSE 2)>>>>

<ROUTINE PARSE-COMMAND ("AUX" COUNT FIRST LAST)
  <TELL CR ">">
  <PUTB ,TYPED 1 0>
  <READ ,TYPED ,WORDS>
  <COND (<0? <SET COUNT <GETB ,WORDS 1>>> <TELL "Time waits, for once." CR> <RFALSE>)>
  <DO (I 0 <==? .I .COUNT>)
    <COND (<NOT <WORD-AT .I>> <UNKNOWN-WORD .I> <RFALSE>)>>
  <SET FIRST <WORD-AT 0>>
  <SET LAST <WORD-AT <- .COUNT 1>>>
  <SETG PRSO <SETG PRSI <SETG HEADING <>>>>
  <COND (<AND <PART? .LAST ,PS?DIRECTION> <OR <1? .COUNT> <==? .FIRST ,W?GO ,W?WALK>>>
         <SETG HEADING <PART-VALUE .LAST ,P1?DIRECTION>>
         <SETG PRSA ,V?WALK>
         T)
        (<PART? .FIRST ,PS?VERB>
         <MATCH-SYNTAX <PART-VALUE .FIRST ,P1?VERB> <READ-PHRASES .COUNT>>)
        (ELSE <TELL "Start with a verb, or a direction." CR> <>)>>

<ROUTINE UNKNOWN-WORD (INDEX "AUX" (ENTRY <REST ,WORDS <+ <* .INDEX 4> 2>>))
  <TELL "You will not need the word \"">
  <DO (I 1 <G? .I <GETB .ENTRY 2>>)
    <TELL C <GETB ,TYPED <+ <GETB .ENTRY 3> .I -1>>>>
  <TELL "\"." CR>>

; Fills the SAID tables, and gives the number of objects named, or 3 for too many.
<ROUTINE READ-PHRASES (COUNT "AUX" (FOUND 0) WORD)
  <DO (I 0 1)
    <PUT ,SAID-PREPOSITION .I 0>
    <PUT ,SAID-ADJECTIVE .I 0>
    <PUT ,SAID-NOUN .I 0>>
  <DO (I 1 <==? .I .COUNT>)
    <COND (<PART? <SET WORD <WORD-AT .I>> ,PS?BUZZ-WORD>)
          (<==? .FOUND 2> <RETURN 3>)
          (<PART? .WORD ,PS?PREPOSITION>
           ; A last preposition belongs to the verb, as in "turn the lamp on".
           <PUT ,SAID-PREPOSITION
                <COND (<==? .I <- .COUNT 1>> 0) (ELSE .FOUND)>
                <PART-VALUE .WORD 0>>)
          (<PART? .WORD ,PS?OBJECT>
           <PUT ,SAID-NOUN .FOUND .WORD>
           <INC FOUND>)
          (<PART? .WORD ,PS?ADJECTIVE>
           <PUT ,SAID-ADJECTIVE .FOUND
                <VERSION? (ZIP <PART-VALUE .WORD ,P1?ADJECTIVE>) (ELSE .WORD)>>)
          (ELSE <RETURN 3>)>>
  .FOUND>

<ROUTINE MATCH-SYNTAX (VERB NAMED "AUX" (LINES <GET ,VERBS <- 255 .VERB>>) LINE)
  ; A line that needs one more object than was named will do, if no line fits exactly.
  <DO (MISSING 0 1)
    <SET LINE <REST .LINES>>
    <DO (I 1 <G? .I <GETB .LINES 0>>)
      <COND (<AND <==? <GETB .LINE 0> <+ .NAMED .MISSING>>
                  <PREPOSITION-FITS? .LINE 0 .NAMED>
                  <PREPOSITION-FITS? .LINE 1 .NAMED>>
             <SETG PRSA <GETB .LINE ,LINE-ACTION>>
             <RETURN <AND <OR <0? <GETB .LINE 0>> <SETG PRSO <CHOOSE-OBJECT .LINE 0>>>
                          <OR <L? <GETB .LINE 0> 2> <SETG PRSI <CHOOSE-OBJECT .LINE 1>>>>>)>
      <SET LINE <REST .LINE ,LINE-SIZE>>>>
  <TELL "That sentence has too many moving parts." CR>
  <>>

<ROUTINE PREPOSITION-FITS? (LINE SLOT NAMED "AUX" (SAID <GET ,SAID-PREPOSITION .SLOT>))
  <OR <==? .SAID <GETB .LINE <+ ,LINE-PREPOSITION .SLOT>>>
      <AND <0? .SAID> <G=? .SLOT .NAMED>>>>

<ROUTINE CHOOSE-OBJECT (LINE SLOT "AUX" (NOUN <GET ,SAID-NOUN .SLOT>) (MATCHES 0) CHOSEN
                                        (FLAG <GETB .LINE <+ ,LINE-FIND .SLOT>>))
  <DO (THING 1 ,LAST-OBJECT)
    <COND (<AND <COND (<==? .NOUN ,W?IT> <==? .THING ,LAST-OBJECT-NAMED>)
                      (.NOUN <ANSWERS-TO? .THING .NOUN <GET ,SAID-ADJECTIVE .SLOT>>)
                      (.FLAG <AND <FSET? .THING .FLAG> <N==? .THING ,PLAYER>>)>
                <IN-REACH? .THING>>
           <SET CHOSEN .THING>
           <INC MATCHES>)>>
  <COND (<AND <NOT .NOUN> <N==? .MATCHES 1>> <TELL "You will have to say what." CR>)
        (<0? .MATCHES> <TELL "You see no such thing." CR>)
        (<G? .MATCHES 1> <TELL "You will have to say which." CR>)
        (<AND <BTST <GETB .LINE <+ ,LINE-SEARCH .SLOT>> ,MUST-HAVE> <NOT <IN? .CHOSEN ,PLAYER>>>
         <TELL "You are not holding the " D .CHOSEN "." CR>)
        (ELSE <COND (<NOT .NOUN> <TELL "(the " D .CHOSEN ")" CR>)>
              <COND (<0? .SLOT> <SETG LAST-OBJECT-NAMED .CHOSEN>)>
              <RETURN .CHOSEN>)>
  <>>

<ROUTINE ANSWERS-TO? (THING NOUN ADJECTIVE "AUX" (NOUNS <GETPT .THING ,P?SYNONYM>))
  <COND (<AND .NOUNS <OR <NOT .ADJECTIVE> <LISTS? .THING ,P?ADJECTIVE .ADJECTIVE>>>
         <DO (I 0 <==? <* .I 2> <PTSIZE .NOUNS>>)
           <COND (<==? <GET .NOUNS .I> .NOUN> <RTRUE>)>>)>
  <>>

<ROUTINE LISTS? (THING PROPERTY VALUE "AUX" (VALUES <GETPT .THING .PROPERTY>))
  <COND (.VALUES
         <DO (I 0 <==? <* .I ,SMALL-SIZE> <PTSIZE .VALUES>>)
           <COND (<==? <GET-SMALL .VALUES .I> .VALUE> <RTRUE>)>>)>
  <>>

<ROUTINE IN-REACH? (THING "AUX" (HOLDER <LOC .THING>))
  <COND (<NOT .HOLDER> <LISTS? ,HERE ,P?GLOBAL .THING>)
        (<==? .HOLDER ,HERE ,PLAYER>)
        (<FSET? .HOLDER ,OPENBIT> <IN-REACH? .HOLDER>)>>

; The first routine that returns true has dealt with the command.
<ROUTINE PERFORM ()
  <OR <APPLY <GET ,PREACTIONS ,PRSA>>
      <AND ,PRSI <APPLY <GETP ,PRSI ,P?ACTION>>>
      <AND ,PRSO <APPLY <GETP ,PRSO ,P?ACTION>>>
      <APPLY <GET ,ACTIONS ,PRSA>>>>
