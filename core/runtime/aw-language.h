/* The words of the language. Each has two meanings: a marker that awaitc reads, and plain C of the
 * same type for editors and linters, which fails only when a compiler comes to generate code. */
#pragma once

#include "aw-types.h"

G_BEGIN_DECLS

#ifdef __AWAITC__
#define AW_WORD(word) __awaitc_##word
#define AW_FORM(word, ...) __awaitc_##word (__VA_ARGS__)
#define AW_IGNORED(...) __VA_ARGS__
#else
void aw_needs_awaitc (void)
    __attribute__ ((error ("this file uses async and await: compile it with `awaitc cc ...`")));

#define AW_WORD(word)
#define AW_FORM(word, ...) (aw_needs_awaitc (), __VA_ARGS__)
#define AW_IGNORED(...) (void) (__VA_ARGS__)
#endif

#define AW_VALUE_OF(Type) ((__typeof__ (Type) (*) (void) ) aw_any_function) ()
void aw_any_function (void);

/**
 * aw_async:
 *
 * Marks a function, or a pointer to one, that may await. Write it as `async` unless
 * `AW_NO_KEYWORDS` is defined.
 */
#define aw_async AW_WORD (async)

/**
 * aw_await:
 * @...: an awaitable expression
 *
 * Waits without blocking the thread, and goes on in the context that is current here. Write it as
 * `await` unless `AW_NO_KEYWORDS` is defined.
 *
 * Returns: the expression's value, owned as if it came from a plain call
 */
#define aw_await(...) AW_FORM (await, __VA_ARGS__)

/**
 * aw_await_anywhere:
 * @...: an awaitable expression
 *
 * Like aw_await(), but after a suspension the rest of the function runs on the pool. Write it as
 * `await_anywhere` unless `AW_NO_KEYWORDS` is defined.
 *
 * Returns: the expression's value
 */
#define aw_await_anywhere(...) AW_FORM (await_anywhere, __VA_ARGS__)

/**
 * aw_start:
 * @...: an awaitable expression; then, if its value is a pointer, a free function or %AW_BORROWED
 *
 * Runs the expression on this thread up to its first suspension. Dropping the task detaches it.
 *
 * Returns: (transfer full): the task, which owns the result
 */
#define aw_start(...) AW_FORM (aw_start, AW_IGNORED (__VA_ARGS__), AW_VALUE_OF (AwTask *))

/**
 * aw_block_on:
 * @...: an awaitable expression
 *
 * Runs this thread's main context until the expression is done. It is for `main` and for tests.
 *
 * Returns: the expression's value, owned as if it came from a plain call
 */
#define aw_block_on(...) AW_FORM (aw_block_on, __VA_ARGS__)

/**
 * aw_run:
 * @...: a call to a plain or an async function
 *
 * An awaitable that evaluates the arguments here and makes the call on the pool.
 *
 * Returns: the call's value
 */
#define aw_run(...) AW_FORM (aw_run, __VA_ARGS__)

/**
 * aw_run_cancellable:
 * @call: a call to a plain or an async function
 * @cancellable: (nullable): stops the job if it has not started
 * @error: set to %G_IO_ERROR_CANCELLED if it was stopped
 *
 * Like aw_run(). A job that has started always runs to its end.
 *
 * Returns: the call's value, or zero if it was stopped
 */
#define aw_run_cancellable(call, cancellable, error)                                               \
  AW_FORM (aw_run_cancellable, AW_IGNORED (cancellable), AW_IGNORED (error), call)

/**
 * aw_gio:
 * @start: a call with %AW_READY in place of its callback and user data
 * @...: the finishing call, with %AW_RESULT in place of its #GAsyncResult
 *
 * An awaitable for any pair of functions in GIO's style, from any thread. The finishing call runs
 * once, where the await resumes. A first argument that both calls spell alike is evaluated once.
 *
 * Returns: the value of the finishing call
 */
#define aw_gio(start, ...) AW_FORM (aw_gio, start, __VA_ARGS__)

/**
 * aw_call:
 * @name: the functions' name, less `_async` and `_finish`
 * @receiver: the first argument of both
 * @error: the last argument of the second
 * @...: the other arguments of the first
 *
 * aw_gio() for a pair whose second half takes only the receiver, the result and an error.
 *
 * Returns: the value of the second half
 */
#define aw_call(name, receiver, error, ...)                                                        \
  AW_FORM (aw_gio, name##_async (receiver, ##__VA_ARGS__, AW_READY),                               \
           name##_finish (receiver, AW_RESULT, error))

/**
 * AW_READY:
 *
 * Stands for the callback and its user data in the first half of aw_gio().
 */
#define AW_READY                                                                                   \
  AW_WORD (AW_READY) ((GAsyncReadyCallback) 0), AW_WORD (AW_READY_DATA) ((gpointer) 0)

/**
 * AW_RESULT:
 *
 * Stands for the #GAsyncResult in the second half of aw_gio().
 */
#define AW_RESULT AW_WORD (AW_RESULT) ((GAsyncResult *) 0)

/**
 * aw_join:
 * @task: (transfer none): a task, from any thread
 * @Type: the type of its result, or `void` to ignore that
 * @error: set to a copy of its error
 *
 * An awaitable that waits for a task. Any number of functions may join one.
 *
 * Returns: (transfer none): the result, or zero if the task failed
 */
#define aw_join(task, Type, error)                                                                 \
  AW_FORM (aw_join, AW_IGNORED (task), AW_IGNORED (error), AW_VALUE_OF (Type))

/**
 * aw_take:
 * @task: (transfer none): a task, from any thread
 * @Type: the type of its result
 * @error: set to a copy of its error
 *
 * Like aw_join(), but moves the result out of the task, which works once.
 *
 * Returns: (transfer full): the result, or zero if the task failed
 */
#define aw_take(task, Type, error)                                                                 \
  AW_FORM (aw_take, AW_IGNORED (task), AW_IGNORED (error), AW_VALUE_OF (Type))

/**
 * aw_awaiter:
 * @awaiter: (transfer full): an #AwAwaiter
 * @Type: the type of its result
 * @error: passed to its `get_result`
 *
 * An awaitable for a custom awaiter. The function goes on where the awaiter runs its continuation.
 *
 * Returns: what `get_result` stores
 */
#define aw_awaiter(awaiter, Type, error)                                                           \
  AW_FORM (aw_awaiter, AW_IGNORED (awaiter), AW_IGNORED (error), AW_VALUE_OF (Type))

/**
 * aw_owner:
 * @object: (transfer none): a window, a widget or any other #GObject
 *
 * Holds @object until this `async void` function returns. Once it is closed, each await lets its
 * operation end, and then returns from the function.
 *
 * Returns: (transfer none): a cancellable that fires when @object is closed
 */
#define aw_owner(object) AW_FORM (aw_owner, AW_IGNORED (object), AW_VALUE_OF (GCancellable *))

/**
 * aw_own:
 * @value: (transfer full): an argument under aw_start()
 * @free_func: releases it, on the starting context, when the task ends
 *
 * Gives an argument to the task.
 *
 * Returns: @value
 */
#define aw_own(value, free_func) AW_FORM (aw_own, AW_IGNORED (free_func), value)

/**
 * aw_borrow:
 * @...: an argument under aw_start()
 *
 * Promises that what the argument points to outlives the task.
 *
 * Returns: the argument
 */
#define aw_borrow(...) AW_WORD (aw_borrow) (__VA_ARGS__)

/**
 * AW_ERROR:
 *
 * Stands for a `GError **` under aw_start(), so that the error becomes the task's.
 */
#define AW_ERROR AW_WORD (AW_ERROR) ((GError **) 0)

#ifndef AW_NO_KEYWORDS
#define async aw_async
#ifdef __AWAITC__
/* With no parameters, so that awaitc can explain `await f ()`. */
#define await __awaitc_await
#define await_anywhere __awaitc_await_anywhere
#else
#define await(...) aw_await (__VA_ARGS__)
#define await_anywhere(...) aw_await_anywhere (__VA_ARGS__)
#endif
#endif

G_END_DECLS
