; The boot sector of a story disk, which only says that it is one.

start:
    @db 1
    lda MOTOR_OFF,x
    jsr message_clear
    ldy #40
    jsr message_show
.stop:
    jmp .stop

