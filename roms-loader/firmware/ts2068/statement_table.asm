; The routine of each statement.

; In the order of their tokens.
statements:
        dw def_fn_statement, device_statement, device_statement, device_statement
        dw device_statement, open_statement, close_statement, tape_statement
        dw tape_statement, beep_statement, circle_statement, colour_statement
        dw colour_statement, colour_statement, colour_statement, colour_statement
        dw colour_statement, out_statement, lprint_statement, llist_statement
        dw stop_statement, read_statement, data_statement, restore_statement
        dw new_statement, border_statement, continue_statement, dim_statement
        dw rem_statement, for_statement, goto_statement, gosub_statement
        dw input_statement, tape_statement, list_statement, let_statement
        dw pause_statement, next_statement, poke_statement, print_statement
        dw plot_statement, run_statement, tape_statement, rand_statement
        dw if_statement, cls_statement, draw_statement, clear_statement
        dw return_statement, copy_statement

timex_statements:
        CASE T_DELETE, delete_statement
        CASE T_ON_ERR, on_err_statement
        CASE T_SOUND,  sound_statement
        CASE T_RESET,  reset_statement
        db TABLE_END
