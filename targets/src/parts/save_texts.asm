; What every machine says about saved games, whatever its CPU. A build keeps those that it uses.

drive_heading:
    @db _("Drive"), " ", 0

disk_heading:
    @db _("Disk"), ":", 0

no_saves_text:
    @db " ", _("no saves."), 0

name_prompt:
    @db _("Name: "), 0

name_prompt_2:
    @db _("Name (or #2 for drive 2): "), 0

name_prompt_9:
    @db _("Name (or #9 for drive 9): "), 0

replace_question:
    @db _("Replace it (y/n)? "), 0

erase_question:
    @db _("This is not a disk for saves. Erase all that is on it (y/n)? "), 0

no_drive_text:
    @db _("No disk drive answers, and saves need one."), 13, 0

no_disk_text:
    @db _("There is no disk in the drive."), 13, 0

protected_text:
    @db _("The disk is write-protected."), 13, 0

disk_full_text:
    @db _("The disk has no room for the save."), 13, 0

disk_faulty_text:
    @db _("The disk is faulty or not formatted."), 13, 0

wrong_format_text:
    @db _("The disk has another format than the game's."), 13, 0

no_such_save_text:
    @db _("There is no save of that name."), 13, 0

record_request:
    @db _("Start recording, then press Enter. Space cancels."), 0

verify_question:
    @db _("Verify it (y/n)? "), 0

rewind_request:
    @db _("Rewind, press Enter, then play the tape. Space cancels."), 0

play_request:
    @db _("Press Enter, then play the tape. Space cancels."), 0

good_recording_text:
    @db _("The recording is good."), 13, 0

bad_recording_text:
    @db _("The recording is bad. Save again."), 13, 0

tape_stopped_text:
    @db _("Stopped."), 13, 0

