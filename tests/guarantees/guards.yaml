# Each guard, the edit that takes it out, and the test in this folder that must then fail.
- name: A write waits for a card
  file: tools/gateway/pipeline.py
  old: return tool.effect == "write" or bool(could_leak)
  new: return bool(could_leak)
  test: test_no_unapproved_write.py::test_a_write_waits_for_its_card
- name: A decision names its digest
  file: tools/approvals/confirmations.py
  old: 'if digest != card.digest:'
  new: 'if False:'
  test: test_no_unapproved_write.py::test_a_decision_needs_the_digest_the_owner_and_the_approve_scope
- name: Approval is bound to the preview
  file: tools/gateway/pipeline.py
  old: 'confirmations.is_approved_as_it_stands(call, previewed.preview)'
  new: 'True'
  test: test_no_unapproved_write.py::test_a_target_that_changed_since_the_preview_gets_a_new_card
- name: Deciding takes the approve scope
  file: permissions/sign_in/authentication.py
  old: (not isinstance(token, ApiToken) or token.can_approve)
  new: 'True'
  test: test_edits_and_undo.py::test_editing_takes_the_owner_and_the_approve_scope
- name: An edit closes the old card
  file: tools/approvals/editing.py
  old: confirmations.close(card, Confirmation.Status.REPLACED, acting_user)
  new: pass
  test: test_edits_and_undo.py::test_an_edit_is_previewed_again_and_only_the_new_card_can_be_approved
- name: Risk rules are weighed
  file: tools/gateway/pipeline.py
  old: stages.weigh_risks(previewed)
  new: pass
  test: test_risk_rules.py::test_a_rule_catches_an_edit_and_a_card_that_was_already_waiting
- name: Nobody is their own second approver
  file: tools/approvals/risks.py
  old: person.pk not in (call.user_id, call.asked_by_id)
  new: 'True'
  test: test_risk_rules.py::test_nobody_is_their_own_second_approver_or_sees_rows_that_are_not_theirs
- name: Only a keyed write is sent again
  file: tools/gateway/pipeline.py
  old: stages.execute(validated) if tool.idempotent else stages.reconcile(validated)
  new: stages.execute(validated)
  test: test_any_order_of_events.py::test_any_order_of_events
- name: A card is decided once
  file: tools/approvals/confirmations.py
  old: 'if card.status != Status.PENDING:'
  new: 'if False:'
  test: test_no_repeated_write.py::test_many_approvals_and_deliveries_at_once_make_one_write
- name: A write is undone once
  file: agents/conversations/cards.py
  old: 'if tries.filter(finished_at=None).exists() or may_have_worked.exists():'
  new: 'if False:'
  test: test_edits_and_undo.py::test_an_undo_waits_for_its_card_and_happens_once_however_often_it_is_asked_for
- name: A tool takes its label
  file: tools/catalogue/registry.py
  old: tool.label in rights.labels
  new: 'True'
  test: test_no_rights_of_its_own.py::test_a_forbidden_tool_is_not_offered_and_looks_like_a_missing_one
- name: A write takes its row
  file: tools/gateway/stages.py
  old: 'if unfiltered.before is not None and shown["before"] is None:'
  new: 'if False:'
  test: test_no_rights_of_its_own.py::test_a_write_to_a_row_that_the_person_cannot_see_gets_no_card
- name: Old results go with their rights
  file: tools/results/access.py
  old: and all(map(self.rights.holds, others))
  new: and True
  test: test_revoked_at_once.py::test_an_old_result_and_all_said_about_it_reach_neither_the_model_nor_a_download
- name: Old passages go with their document
  file: tools/results/access.py
  old: and self._sees(documents)
  new: and True
  test: test_revoked_at_once.py::test_a_passage_is_taken_back_with_its_document
- name: Rows are filtered
  file: tools/gateway/filtering.py
  old: 'if domain and not self.rights.row_scope(domain).allows(**place):'
  new: 'if False:'
  test: test_filtered_before_the_model.py::test_the_gateway_filters_what_a_careless_tool_returns
- name: Fields are filtered
  file: tools/gateway/filtering.py
  old: 'if is_sensitive:'
  new: 'if False:'
  test: test_filtered_before_the_model.py::test_cost_and_margin_follow_the_field_policy
- name: The message is masked
  file: agents/prompt/builder.py
  old: with_timestamp(self._masked_message()
  new: with_timestamp((task.message)
  test: test_provider_gets_no_identifiers.py
- name: A shaped address gets a card
  file: tools/gateway/outbound.py
  old: return arguments.get(tool.sends_out) not in given_urls(provenance)
  new: return False
  test: test_read_content_cannot_send_data_out.py::test_an_address_that_the_model_shaped_is_fetched_only_after_a_card
- name: A query after private data gets a card
  file: tools/gateway/stages.py
  old: call.is_private = not tool.public
  new: call.is_private = False
  test: test_planted_instructions.py::test_obeying_planted_content_leads_only_to_cards
- name: What is made from shaped content is shaped
  file: tools/gateway/stages.py
  old: ' or any(one.is_shaped for one in sources)'
  new: ''
  test: test_planted_instructions.py::test_an_address_cannot_be_laundered_through_code_and_a_file
- name: Web tools refuse private addresses
  file: permissions/network/client.py
  old: 'if not all(map(is_public, addresses)):'
  new: 'if False:'
  test: test_read_content_cannot_send_data_out.py::test_a_private_address_is_refused_at_once_whoever_wrote_it
- name: A shaped address is no link
  file: chat/rendering/markdown.py
  old: 'if url not in trusted:'
  new: 'if False:'
  test: test_read_content_cannot_send_data_out.py::test_an_address_that_the_model_shaped_is_neither_a_link_nor_an_image
- name: Answers are checked
  file: agents/runtime/runners/message.py
  old: 'if not step.requests:'
  new: 'if False:'
  test: test_no_invented_success.py::test_drafted_never_reads_as_sent
- name: A stale worker is fenced off
  file: agents/runtime/lease.py
  old: filter(pk=self.id, lease=self.token).select_for_update()
  new: filter(pk=self.id).select_for_update()
  test: test_every_task_is_bounded.py::test_cancelling_stops_a_running_task_for_good
- name: Lost enqueues are swept up
  file: agents/runtime/sweeper.py
  old: '        states.enqueue(task)

    '
  new: ''
  test: test_no_task_is_lost.py::test_work_that_was_queued_when_redis_was_wiped_still_finishes
- name: Steps are bounded
  file: agents/runtime/limits.py
  old: 'if len(progress.steps) - progress.task.limits_from_step >= MAX_STEPS:'
  new: 'if False:'
  test: test_every_task_is_bounded.py::test_twelve_steps_end_in_a_report_and_a_question
- name: A repeated call is refused
  file: tools/gateway/pipeline.py
  old: stages.refuse_repeat(validated, earlier)
  new: pass
  test: test_every_task_is_bounded.py::test_an_identical_call_is_refused_and_three_failures_in_a_row_stop_the_task
- name: Hosted inference is masked
  file: knowledge/inference/client.py
  old: mask_and_record(path, body) if is_hosted else body
  new: body
  test: test_what_left_is_on_record.py::test_a_hosted_service_gets_placeholders_and_search_still_works
- name: Unrestorable placeholders are never written
  file: tools/gateway/arguments/validation.py
  old: tool.effect != "read" and (left
  new: False and (left
  test: test_provider_gets_no_identifiers.py::test_what_cannot_be_restored_is_never_written
- name: The sandbox gets stand-ins
  file: tools/builtin/analysis/python.py
  old: run(stand_ins.code, _holding(stand_ins.data, results))
  new: run(stand_ins.real_code, _holding(stand_ins.real_data, results))
  test: test_provider_gets_no_identifiers.py::test_code_cannot_disguise_a_personal_value
- name: Cuts fall between values
  file: tools/gateway/trimming.py
  old: keep = cut(part, keep)
  new: pass
  test: test_provider_gets_no_identifiers.py::test_neither_a_sample_nor_a_page_cuts_a_value_in_half
- name: Error messages stay out of logs
  file: privacy/logs.py
  old: if name in _QUOTE_NO_DATA else
  new: if True else
  test: test_logs_hold_no_identifiers.py::test_warnings_and_unhandled_errors_say_where_but_quote_nothing
- name: A request's content takes tasks.review
  file: permissions/admin/reviews.py
  old: return REVIEW_TASKS in rights_of(user).labels
  new: return True
  test: test_what_left_is_on_record.py::test_without_the_label_an_administrator_sees_only_that_a_request_was_made
- name: Details are deleted only on record
  file: audit/migrations/0001_squashed_0003_initial.py
  old: SELECT event_id FROM gone
  new: SELECT event_id FROM gone WHERE false
  test: test_everything_is_on_record.py::test_an_erasure_covers_only_the_events_that_it_lists
- name: A checkpoint shows a regrown chain
  file: audit/verifying.py
  old: 'if seals[number] != seal:'
  new: 'if False:'
  test: test_everything_is_on_record.py::test_a_checkpoint_shows_a_cut_tail_and_a_chain_grown_again
- name: Verify finds unrecorded deletion of details
  file: audit/verifying.py
  old: 'if unrecorded := cursor.fetchone()[0]:'
  new: 'if unrecorded := None:'
  test: test_everything_is_on_record.py::test_verify_finds_tampering_that_went_around_the_trigger
- name: The trail takes audit.read
  file: insights/trail/views.py
  old: 'if READ_AUDIT not in rights_of(user).labels:'
  new: 'if False:'
  test: test_auditors.py::test_only_the_label_opens_the_trail
- name: Erasure waits for a write in flight
  file: insights/retention/erasure.py
  old: 'if Call.objects.filter(user=person, status=Call.Status.EXECUTING).exists():'
  new: 'if False:'
  test: test_erasure.py::test_erasure_is_refused_while_a_write_is_in_flight
- name: Retention spares unfinished tasks
  file: insights/retention/expiry.py
  old: ~Exists(in_use), active_at__lt=before
  new: active_at__lt=before
  test: test_retention.py::test_old_conversations_go_whole_and_unfinished_ones_stay
- name: ID token nonce
  file: permissions/sign_in/oidc.py
  old: 'nonce={"essential": True, "value": nonce},'
  new: 'nonce={"essential": True},'
  test: test_sign_in_single_sign_on.py::test_a_wrong_id_token_signs_nobody_in
- name: No session before the second factor
  file: chat/pages/auth/sessions.py
  old: 'if not (second_factor.is_enrolled(user) or second_factor.is_required(user)):'
  new: 'if True:'
  test: test_sign_in_second_factor.py::test_a_password_alone_opens_no_page_api_admin_or_socket
- name: A code works once
  file: permissions/sign_in/second_factor.py
  old: '> factor.last_step:'
  new: '> 0:'
  test: test_sign_in_second_factor.py::test_a_code_or_recovery_code_works_once
- name: Token scopes
  file: permissions/sign_in/authentication.py
  old: 'if found and not _in_scope(found[1], request.method, request.path_info):'
  new: 'if False:'
  test: test_sign_in_tokens.py::test_a_token_does_only_what_its_scopes_cover
- name: A stream ends with its token or session
  file: agents/api/event_stream.py
  old: 'if not self.access.holder():'
  new: 'if False:'
  test: test_sign_in_tokens.py::test_a_stream_ends_in_the_middle_of_live_text
- name: A department admin cannot widen their own rights
  file: permissions/admin/delegated.py
  old: 'if delegation_of(request) and not effective_rights(request.user) <= request.rights_before:'
  new: 'if False:'
  test: test_department_admins.py::test_naming_a_sub_department_cannot_widen_their_own_rows
- name: An attachment stays in its conversation
  file: tools/results/store.py
  old: 'if self.conversation and stored.conversation not in (None, self.conversation):'
  new: 'if False:'
  test: ../chat/test_attachments.py::test_an_attachment_opens_only_in_the_conversation_that_it_was_sent_to
- name: A source opens only while it may be read
  file: chat/pages/sources.py
  old: 'Chunk.objects.visible_to(user).filter(document__published=True)'
  new: 'Chunk.objects.all()'
  test: ../chat/test_work_in_view.py::test_a_citation_opens_its_document_at_the_passage_and_page_while_it_may_be_read
- name: A standing approval fixes its target
  file: tools/approvals/standing_approvals.py
  old: 'call.version, fixed, recipients'
  new: 'call.version, recipients'
  test: test_standing_approvals.py::test_anything_outside_it_raises_a_card[another target]
- name: A standing approval fixes the playbook's version
  file: agents/automation/playbooks/runner.py
  old: command.version, command.inputs]
  new: command.inputs]
  test: test_standing_approvals.py::test_anything_outside_it_raises_a_card[a new version]
- name: A standing approval has a largest amount
  file: tools/approvals/standing_approvals.py
  old: 'return reach["amount"] is None or'
  new: 'return True or'
  test: test_standing_approvals.py::test_anything_outside_it_raises_a_card[a larger amount]
- name: A standing approval is for scheduled runs
  file: tools/approvals/standing_approvals.py
  old: 'routine and constraints.is_scheduled'
  new: 'routine'
  test: test_standing_approvals.py::test_it_does_not_cover_a_run_that_a_program_starts_and_a_program_cannot_give_one
- name: Outside content voids a standing approval
  file: tools/approvals/standing_approvals.py
  old: 'if provenance.has_outside_content:'
  new: 'if False:'
  test: test_standing_approvals.py::test_it_does_not_cover_a_run_that_read_outside_content
- name: A standing approval is checked again before the write
  file: tools/gateway/pipeline.py
  old: 'standing_approvals.still_holds(previewed)'
  new: 'True'
  test: test_standing_approvals.py::test_revoking_stops_a_write_that_it_approved_and_that_has_not_begun
- name: A dry run's cards are closed
  file: tools/gateway/pipeline.py
  old: 'if previewed.proposed.constraints.is_dry:'
  new: 'if False:'
  test: ../agents/automation/test_playbooks.py::test_a_dry_run_shows_its_cards_and_none_can_be_approved
- name: A specialist keeps to its tools
  file: tools/gateway/constraints.py
  old: 'only_tools=self.tools'
  new: 'only_tools=None'
  test: ../agents/test_subtasks.py::test_a_specialist_has_only_what_both_it_and_the_employee_have
- name: Subtasks stop with their coordinator
  file: agents/runtime/states.py
  old: 'for subtask in unfinished_subtasks:'
  new: 'for subtask in ():'
  test: ../agents/test_subtasks.py::test_cancelling_stops_them_all
- name: Nobody decides their own request through a deputy
  file: agents/automation/chains/deciders.py
  old: 'named & ~Q(request__requester=person)'
  new: 'named'
  test: ../agents/automation/test_chains.py::test_nobody_approves_their_own_request_nor_through_a_deputy
- name: A reminder runs no colleague's code
  file: agents/automation/watchers/runners.py
  old: 'return not (offer.tool.sends_out or offer.tool.shaped)'
  new: 'return True'
  test: ../agents/automation/test_watchers.py::test_a_watcher_runs_no_code_in_a_colleagues_name_and_watches_only_reads
- name: A webhook is signed
  file: agents/automation/webhooks.py
  old: 'hmac.compare_digest(expected, one)'
  new: 'True'
  test: ../agents/automation/test_schedules.py::test_a_signed_webhook_starts_a_playbook_once_and_its_values_are_marked
- name: An MCP client gets masked results
  file: agents/mcp_server/calls.py
  old: 'masker_for(task.conversation_id).mask(call.envelope, restored=call.effect != "read")'
  new: 'call.envelope'
  test: ../agents/test_mcp_server.py::test_the_official_client_searches_and_proposes_a_write
- name: Only a pilot's people get tools
  file: permissions/pilots.py
  old: 'return not self.refusal and (not'
  new: 'return (not'
  test: ../insights/test_pilots.py::test_someone_outside_every_pilot_gets_a_polite_page_and_nothing_else
- name: The shadow stage stops an approved write
  file: tools/gateway/stages.py
  old: 'if authorised.is_in_shadow:'
  new: 'if False:'
  test: ../insights/test_pilots.py::test_in_shadow_a_write_is_only_previewed_even_from_an_earlier_card
- name: One switch stops all writes
  file: tools/gateway/pipeline.py
  old: stages.obey_switch(authorised)
  new: pass
  test: ../insights/test_pilots.py::test_one_switch_stops_a_waiting_card_and_can_be_taken_back
- name: A department's reviewer keeps to it
  file: agents/runtime/trace.py
  old: 'if user.administers_id and not user.is_superuser:'
  new: 'if False:'
  test: ../insights/test_review.py::test_a_department_admin_sees_only_their_department
- name: A socket checks its reader before each turn
  file: chat/sockets/base.py
  old: user := self._reader()
  new: user := self.__dict__.setdefault("first", self._reader())
  test: test_transport.py::test_a_socket_sends_no_turn_after_a_loss_of_access_whose_wake_up_has_not_come
- name: Cancel hangs up on a stalled model
  file: agents/llm/connection.py
  old: socket.socket.shutdown(self._socket, socket.SHUT_RDWR)
  new: pass
  test: test_a_stalled_model_holds_nobody.py::test_cancel_hangs_up_on_a_stalled_model
- name: A task's time limit ends an open request
  file: agents/runtime/runners/message.py
  old: 'if time.monotonic() > self.deadline:'
  new: 'if False:'
  test: test_a_stalled_model_holds_nobody.py::test_a_task_s_time_runs_out_in_the_middle_of_a_request_and_it_asks_how_to_go_on
- name: One person cannot take every worker
  file: agents/runtime/fair_shares.py
  old: return held < 2 * (free - self.threads // 4)
  new: return True
  test: test_a_stalled_model_holds_nobody.py::test_one_person_s_slow_tasks_leave_workers_for_a_colleague
- name: A model request is recorded before it leaves
  file: agents/llm/client.py
  old: Exchange.objects.create(
  new: Exchange(
  test: test_a_stalled_model_holds_nobody.py::test_a_request_is_on_record_before_it_leaves_and_stays_if_its_worker_is_killed
- name: An earlier answer is read again only with the rights behind it
  file: agents/prompt/earlier_turn.py
  old: if access.covers(earlier.grants) else
  new: if True else
  test: ../agents/prompt/test_earlier_turns.py::test_an_answer_cannot_be_read_again_once_the_rights_behind_it_are_gone
- name: An old page saves nothing
  file: audit/admin/stale_forms.py
  old: self.is_stale = opened != now
  new: self.is_stale = False
  test: test_no_lost_update.py::test_an_old_page_enables_nobody_even_when_it_is_saved_twice
- name: An old editor tab saves nothing unasked
  file: agents/automation/playbooks/library.py
  old: raise NewerVersion(playbook.version)
  new: pass
  test: test_no_lost_update.py::test_an_old_editor_tab_overwrites_no_newer_playbook_unasked
- name: An administrator remains
  file: permissions/sign_in/administrators.py
  old: raise NoAdministratorLeft
  new: pass
  test: test_an_administrator_remains.py::test_the_only_administrator_keeps_their_password
- name: Administrators step down one at a time
  file: permissions/sign_in/administrators.py
  old: lock_until_commit(_LOCK)
  new: pass
  test: test_an_administrator_remains.py::test_such_changes_wait_for_each_other_even_without_the_audit_chains_lock
- name: Imported tools share their restrictions
  file: tools/imported/changes.py
  old: restrictions.share(row, acting_user=None)
  new: pass
  test: test_sibling_tools.py::test_restricting_one_tool_restricts_its_siblings_present_and_future
- name: An imported write keeps to the person's rows
  file: tools/imported/targets.py
  old: 'row.marks), row.marks) is None:'
  new: 'row.marks), row.marks) is False:'
  test: test_sibling_tools.py::test_a_write_reaches_only_the_records_that_the_person_sees
- name: An owner cannot overrule an administrator
  file: knowledge/library.py
  old: 'elif published and any('
  new: 'elif False and any('
  test: ../knowledge/test_versions.py::test_only_an_administrator_shows_again_what_an_administrator_unpublished
- name: Files with an id start on no other database
  file: workmate/operations/binding.py
  old: 'if files != (database := installation.id_of_database()):'
  new: 'if (database := "") == files:'
  test: test_files_keep_to_their_database.py::test_a_home_without_an_id_is_bound_only_to_its_own_database_and_then_starts_on_no_other
- name: Files without an id are bound only to a database that knows them
  file: workmate/operations/upgrading.py
  old: readiness.refuse_if_any(binding.likely_mismatch())
  new: pass
  test: test_files_keep_to_their_database.py::test_a_home_without_an_id_is_bound_only_to_its_own_database_and_then_starts_on_no_other
- name: The hourly job removes no file of another database
  file: insights/retention/orphan_files.py
  old: 'if not installation.is_bound():'
  new: 'if False:'
  test: test_files_keep_to_their_database.py::test_a_restored_copy_has_its_own_id_and_its_backups_environment_also_in_a_bucket
- name: A clean-up is on record
  file: audit/erasing.py
  old: record("retention.remove", RETENTION, details, actor=None)
  new: pass
  test: test_files_keep_to_their_database.py::test_every_clean_up_records_what_it_removes
- name: A deleted conversation is closed to reviewers
  file: agents/runtime/trace.py
  old: is_kept = Q(conversation__deleted_at=None)
  new: is_kept = Q(pk__isnull=False)
  test: test_reviewers.py::test_a_deleted_conversation_opens_for_no_reviewer_and_its_results_are_gone
- name: A deleted conversation's results are closed
  file: agents/conversations/organising.py
  old: '    close_results(calls)'
  new: '    pass'
  test: test_reviewers.py::test_a_deleted_conversation_opens_for_no_reviewer_and_its_results_are_gone
- name: A trace with another department's turns stays closed
  file: agents/runtime/trace.py
  old: '~Exists(from_elsewhere), '
  new: ''
  test: test_reviewers.py::test_after_a_transfer_each_admin_reads_only_what_was_asked_in_their_department
- name: Feedback takes the right to review
  file: insights/admin.py
  old: return reviewable_by(user).filter(pk=row.task_id).exists()
  new: return True
  test: test_reviewers.py::test_feedback_is_read_masked_by_reviewers_on_record_until_it_is_deleted
- name: Another environment's source and sign-in are not used
  file: permissions/environments.py
  old: 'models.Q(environment=settings.ENVIRONMENT) & '
  new: ''
  test: ../workmate/operations/test_reaching_out.py::test_another_environments_source_model_and_sign_in_are_never_used
- name: Celery checks the certificate of Redis
  file: workmate/settings.py
  old: 'if urlsplit(REDIS_URL).scheme == "rediss":'
  new: 'if False:'
  test: ../workmate/operations/test_reaching_out.py::test_celery_talks_to_redis_over_tls_only_after_checking_its_certificate
- name: Output made from stand-ins is checked against the real values
  file: tools/builtin/analysis/python.py
  old: 'if stand_ins.values and with_real_values() != to_json(output):'
  new: 'if False:'
  test: test_provider_gets_no_identifiers.py::test_code_cannot_disguise_a_personal_value
- name: Personal numbers are masked
  file: privacy/masking.py
  old: figure=figure if self.figures else None
  new: figure=None
  test: test_personal_values_of_any_type.py::test_a_marked_field_of_any_type_is_masked
- name: Audit details respect personal marks
  file: tools/gateway/ledger.py
  old: without_personal_values(call, details)
  new: details
  test: test_personal_values_of_any_type.py::test_audit_details_hold_neither_marked_values_nor_directory_names
- name: A long conversation forgets no personal value
  file: agents/prompt/personal_values.py
  old: cursor.fetchall()
  new: cursor.fetchmany(300)
  test: test_personal_values_of_any_type.py::test_a_long_conversation_forgets_no_value
- name: Passages are cut between values
  file: knowledge/indexing/chunking.py
  old: masks.rejoined([piece.text for piece in pieces])
  new: '[piece.text for piece in pieces]'
  test: test_passages_part_no_value.py::test_a_hosted_service_gets_no_half_of_a_value_from_a_long_sentence_or_heading
- name: Directory names stay out of logs
  file: privacy/logs.py
  old: 'if people := known_names.latest:'
  new: 'if people := None:'
  test: test_logs_hold_no_identifiers.py::test_a_librarys_log_line_holds_no_name_from_the_directory
- name: Further pages keep to a specialist's tools
  file: tools/results/paging.py
  old: ProposedCall(call, arguments, constraints)
  new: ProposedCall(call, arguments)
  test: test_further_pages.py::test_further_pages_take_the_rights_of_the_moment
- name: Further pages are masked
  file: tools/results/paging.py
  old: personal |= page.personal
  new: pass
  test: test_further_pages.py::test_further_pages_are_filtered_masked_and_on_record
- name: Further pages are on record
  file: tools/results/paging.py
  old: record("page.fetch", f"call:{source.pk}", details, actor=source.user)
  new: pass
  test: test_further_pages.py::test_further_pages_are_filtered_masked_and_on_record
- name: An export leaves out a step that has closed
  file: chat/rendering/export.py
  old: 'if not self.store.access.covers(call.grants):'
  new: 'if False:'
  test: ../chat/test_export.py::test_an_export_holds_all_of_a_large_result_and_nothing_of_one_that_has_closed
- name: A sent draft is refused
  file: tools/approvals/repeats.py
  old: 'if statuses := set('
  new: 'if statuses := False and set('
  test: test_no_write_is_offered_twice.py::test_a_model_that_drafts_the_same_mail_on_a_retry_is_refused_and_is_warned_of_later
- name: An edit takes its draft's place
  file: tools/approvals/drafts.py
  old: 'if (latest := as_last_edited(draft)) != draft:'
  new: 'if (latest := draft) != draft:'
  test: test_no_write_is_offered_twice.py::test_words_that_were_edited_away_do_not_come_back_after_a_rejection
- name: A card warns of the same write
  file: tools/approvals/card_warnings.py
  old: same = repeats.same_writes(call)
  new: same = []
  test: test_no_write_is_offered_twice.py::test_a_card_says_when_the_same_write_may_have_been_done
- name: A card asks again if its write was done meanwhile
  file: tools/gateway/pipeline.py
  old: card_warnings.were_all_given(card, call)
  new: 'True'
  test: test_no_write_is_offered_twice.py::test_a_card_that_was_open_while_the_same_write_was_done_asks_again
- name: A restore is told on waiting cards
  file: agents/after_restore.py
  old: card.warnings.append(RESTORED)
  new: pass
  test: test_no_write_is_offered_twice.py::test_after_a_restore_the_cards_of_earlier_work_say_that_it_may_have_been_done
- name: A restore voids a standing approval for earlier runs
  file: tools/gateway/pipeline.py
  old: ' and not provenance.was_restored'
  new: ''
  test: test_standing_approvals.py::test_it_does_not_cover_a_run_that_began_before_a_restore
- name: A partly done write is not done
  file: tools/gateway/envelopes.py
  old: 'if result.not_done:'
  new: 'if False:'
  test: test_outcomes_are_true.py::test_a_partly_done_step_stops_its_playbook
- name: An answer that reports a failure is not done
  file: tools/gateway/envelopes.py
  old: 'if result.failure:'
  new: 'if False:'
  test: test_outcomes_are_true.py::test_an_answer_that_says_it_failed_is_not_done_and_can_be_read
- name: A refusal's words take all rows and fields
  file: tools/imported/answers/refusals.py
  old: return words if sees_rows and sees_fields else WITHHELD
  new: return words
  test: test_outcomes_are_true.py::test_a_refusal_s_words_are_kept_from_someone_who_may_not_see_all_the_records
