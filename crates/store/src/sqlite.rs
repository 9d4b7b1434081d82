//! Two settings of SQLite that have no PRAGMA, and that sqlx's `Any` does not reach.

#![allow(unsafe_code, reason = "they are only in its C interface")]

use std::{
    ffi::{c_char, c_int},
    ptr,
    sync::Once,
};

use libsqlite3_sys::{
    SQLITE_CONFIG_MEMSTATUS, SQLITE_DBCONFIG_ENABLE_QPSG, sqlite3, sqlite3_api_routines, sqlite3_auto_extension,
    sqlite3_config, sqlite3_db_config,
};

/// Before the first connection of the process.
pub(crate) fn tune() {
    static DONE: Once = Once::new();
    // SAFETY: the arguments have the types that SQLite documents. Once it is in use, it refuses the first call.
    DONE.call_once(|| unsafe {
        // Counting its memory takes one lock for all connections at each allocation.
        sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0 as c_int);
        sqlite3_auto_extension(Some(keep_plans));
    });
}

/// Otherwise most statements are planned anew whenever their values are bound, which takes longer than running them.
/// A partial index then serves only a statement that spells its condition out.
unsafe extern "C" fn keep_plans(
    connection: *mut sqlite3,
    _: *mut *mut c_char,
    _: *const sqlite3_api_routines,
) -> c_int {
    // SAFETY: SQLite calls this with each connection that it has just opened.
    unsafe { sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_QPSG, 1 as c_int, ptr::null_mut::<c_int>()) }
}
